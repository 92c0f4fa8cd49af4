#include "cli/scenario_arguments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/console/program.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::cli {
namespace {

void warn_about_corrections(const Scenario& scenario) {
    const auto& all = scenario.workload.corrections;
    const auto chosen = all.find(scenario.setup);
    if (chosen == all.end()) {
        if (all.empty() || scenario.setup != scenario.platform.runtime.setup) return;
        std::vector<std::string> setups;
        for (const auto& entry : all) setups.push_back(entry.first);
        warn(
            fmt::format("the workload was not measured on this platform's set-up, so its times are uncorrected; "
                        "--set setup=NAME borrows the corrections of: {}",
                        join(setups)));
        return;
    }
    std::vector<std::string> valid = scenario.platform.processor_names();
    valid.insert(valid.end(), {"cpu", "gpu"});
    for (const auto& entry : chosen->second) {
        if (std::count(valid.begin(), valid.end(), entry.first) > 0) continue;
        warn(fmt::format("the workload's correction for {} matches no device or kind; {}", quote(entry.first),
                         suggest(entry.first, valid)));
    }
}

}  // namespace

std::vector<Option> with_scenario_options(const std::vector<Option>& own) {
    std::vector<Option> options = scenario_options();
    options.insert(options.begin(), {"SCENARIO", Option::Kind::value, "FILE",
                                     "A file or a bundled name; not needed with --platform and --workload"});
    options.insert(options.end(), own.begin(), own.end());
    return options;
}

LoadedScenario load_scenario(const Arguments& arguments) {
    const std::string name = arguments.value("SCENARIO").value_or("");
    if (name.empty() && !arguments.has("--platform") && !arguments.has("--workload")) {
        throw InputError{"no scenario was given; name one, like 'exynos5422', or pass --platform and --workload"};
    }
    LoadedScenario loaded{load_scenario_document(name, arguments), {}};
    loaded.scenario = read_scenario(yaml::Value{loaded.document});
    for (const std::string& warning : loaded.scenario.platform.warnings) warn(warning);
    warn_about_corrections(loaded.scenario);
    return loaded;
}

}  // namespace soctwin::cli
