#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "common/console/program.hpp"
#include "common/files/bundle.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "common/yaml/load.hpp"
#include "platform-models/governors/frequency_policy.hpp"
#include "platform-models/governors/thermal_policy.hpp"
#include "platform-models/scheduling/cpu_policy.hpp"

namespace soctwin::cli {
namespace {

int run_list(const Arguments& arguments) {
    Json json;
    std::string text;
    for (const BundleFolder& bundle : {scenario_folder, platform_folder, device_folder, workload_folder}) {
        const std::string heading = std::string{bundle.noun} + "s";
        json[heading] = Json::array();
        Table table{"ll"};
        for (const std::string& name : bundled_names(bundle)) {
            const yaml::Node file = yaml::load(bundle_root() / bundle.folder / (name + ".yaml"));
            const std::string description = yaml::text_at(file, "description");
            json[heading].push_back({{"name", name}, {"description", description}});
            table.add({name, description});
            if (bundle.noun != platform_folder.noun) continue;
            const std::string level = yaml::text_at(file, "validation.level", "not stated");
            const std::string note = yaml::text_at(file, "validation.note");
            json[heading].back()["validation"] = {{"level", level}, {"note", note}};
            table.add({"", "  validation: " + level + (note.empty() ? "" : ". " + note)});
        }
        text += heading + ":\n" + table.text("  ");
    }
    json["governors"] = frequency_governor_names();
    json["cpu_schedulers"] = cpu_policy_names();
    json["thermal_policies"] = thermal_policy_names();
    text += "governors: " + join(frequency_governor_names()) + "\n";
    text += "CPU schedulers: " + join(cpu_policy_names()) + "\n";
    text += "thermal policies: " + join(thermal_policy_names()) + "\n";
    print_result(arguments.has("--json"), json, text);
    return 0;
}

}  // namespace

Command list_command() {
    return {"list",
            "List the bundled scenarios, platforms, devices, workloads and governors",
            "soctwin list",
            {json_option()},
            run_list};
}

}  // namespace soctwin::cli
