#include "cli/scenario_arguments.hpp"

#include "common/console/scenario_flags.hpp"

namespace soctwin::cli {

std::vector<Option> with_scenario_options(const std::vector<Option>& own) {
    std::vector<Option> options = scenario_options();
    options.insert(options.begin(), {"SCENARIO", Option::Kind::value, "FILE",
                                     "A file or a bundled name; not needed with --platform and --workload"});
    options.insert(options.end(), own.begin(), own.end());
    return options;
}

api::ScenarioSource read_scenario_source(const Arguments& arguments) {
    const std::string name = arguments.value("SCENARIO").value_or("");
    if (name.empty() && !arguments.has("--platform") && !arguments.has("--workload")) {
        throw InputError{"no scenario was given; name one, like 'exynos5422', or pass --platform and --workload"};
    }
    return api::ScenarioSource{name, read_overrides(arguments)};
}

}  // namespace soctwin::cli
