#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/program.hpp"
#include "common/files/bundle.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "common/yaml/load.hpp"
#include "platform-models/governors/frequency_governor.hpp"
#include "platform-models/governors/thermal_policy.hpp"

namespace soctwin::cli {
namespace {

std::string description_of(const Shelf& shelf, const std::string& name) {
    const yaml::Node file = yaml::load(bundle_root() / shelf.folder / (name + ".yaml"));
    const yaml::Node* description = file.find("description");
    return description != nullptr ? description->text : "";
}

int run(const Arguments& arguments) {
    Json json;
    std::string text;
    for (const Shelf& shelf : {scenario_shelf, platform_shelf, workload_shelf}) {
        const std::string heading = std::string{shelf.noun} + "s";
        json[heading] = Json::array();
        Table table{"ll"};
        for (const std::string& name : bundled_names(shelf)) {
            const std::string description = description_of(shelf, name);
            json[heading].push_back({{"name", name}, {"description", description}});
            table.add({name, description});
        }
        text += heading + ":\n" + table.text("  ");
    }
    json["governors"] = frequency_governor_names();
    json["thermal_policies"] = thermal_policy_names();
    text += "governors: " + join(frequency_governor_names()) + "\n";
    text += "thermal policies: " + join(thermal_policy_names()) + "\n";
    if (arguments.has("--json")) {
        print_json(json);
    } else {
        print(text);
    }
    return 0;
}

}  // namespace

Command list_command() {
    return {
        "list", "List the bundled scenarios, platforms, workloads and governors", "soctwin list", {json_option()}, run};
}

}  // namespace soctwin::cli
