#include "cli/scenario_arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/console/program.hpp"
#include "common/console/scenario_flags.hpp"
#include "common/lineage.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"
#include "sim/scenario/idle_settings.hpp"

namespace soctwin::cli {
namespace {

/// Entries that say too little to be sure of, or that seem meant for this platform and do not apply.
void warn_about_entries(const Scenario& scenario) {
    const std::vector<std::string> setups = setups_of(scenario);
    std::vector<std::string> valid = scenario.platform.processor_names();
    valid.insert(valid.end(), {"cpu", "gpu"});
    std::set<std::string> warnings;
    for (const auto& [setup, corrections] : scenario.workload.corrections) {
        const bool applies = std::count(setups.begin(), setups.end(), setup) > 0;
        for (const auto& [device, correction] : corrections) {
            if (applies && correction.fit.empty() && std::count(valid.begin(), valid.end(), device) == 0) {
                warnings.insert(fmt::format("the workload's correction for {} matches no device or kind; {}",
                                            quote(device), suggest(device, valid)));
            }
            if (!applies && scenario.setup == scenario.platform.runtime.setup &&
                scenario.workload.corrections.count(scenario.setup) == 0 &&
                ends_with(correction.fit, " on " + scenario.platform.name)) {
                warnings.insert(fmt::format(
                    "the corrections of {0} were fitted on other hardware than {1} describes, and are left out; "
                    "calibrate the workload again, or keep them with 'runtime: {{setup: {0}}}' in the platform",
                    setup, quote(scenario.platform.name)));
            }
        }
    }
    for (const std::string& warning : warnings) warn(warning);
}

bool uses_a_fit_of_no_board(const Scenario& scenario) {
    const auto unnamed = scenario.workload.corrections.find(unnamed_setup);
    if (unnamed == scenario.workload.corrections.end() || scenario.setup == unnamed_setup) return false;
    for (std::size_t device = 0; device < scenario.platform.processor_count(); ++device) {
        for (const auto& entry : unnamed->second) {
            if (!entry.second.fit.empty() && find_correction(scenario, device) == &entry.second) return true;
        }
    }
    return false;
}

void warn_about_corrections(const Scenario& scenario) {
    if (scenario.workload.has_stale_corrections) {
        warn(
            "the workload's corrections were fitted to another demand, and are left out; calibrate it again, or keep "
            "them by stating them beside the launches with no 'fitted_demand'");
    }
    warn_about_entries(scenario);
    if (uses_a_fit_of_no_board(scenario)) {
        warn(
            fmt::format("the corrections under '{0}' do not say which board they were fitted on; if it was this one, "
                        "rename '{0}' to {1} in the workload, and if not, add --set setup=none",
                        unnamed_setup, quote(scenario.setup)));
    }
    const auto& all = scenario.workload.corrections;
    if (all.empty() || scenario.setup != scenario.platform.runtime.setup || has_corrections(scenario)) return;
    std::vector<std::string> setups;
    for (const auto& entry : all) setups.push_back(entry.first);
    warn(
        fmt::format("the workload was not measured on this platform's set-up, so its times are uncorrected; "
                    "--set setup=NAME borrows the corrections of: {}",
                    join(setups)));
}

}  // namespace

std::vector<Option> with_scenario_options(const std::vector<Option>& own) {
    std::vector<Option> options = scenario_options();
    options.insert(options.begin(), {"SCENARIO", Option::Kind::value, "FILE",
                                     "A file or a bundled name; not needed with --platform and --workload"});
    options.insert(options.end(), own.begin(), own.end());
    return options;
}

LoadedScenario load_base_scenario(const Arguments& arguments) {
    const std::string name = arguments.value("SCENARIO").value_or("");
    if (name.empty() && !arguments.has("--platform") && !arguments.has("--workload")) {
        throw InputError{"no scenario was given; name one, like 'exynos5422', or pass --platform and --workload"};
    }
    LoadedScenario loaded{load_scenario_document(name, read_overrides(arguments)), {}};
    loaded.scenario = read_scenario(yaml::Value{loaded.document});
    for (const std::string& warning : loaded.scenario.platform.warnings) warn(warning);
    warn_about_corrections(loaded.scenario);
    return loaded;
}

LoadedScenario load_scenario(const Arguments& arguments) {
    LoadedScenario loaded = load_base_scenario(arguments);
    refuse_idle_settings(loaded.document, loaded.scenario);
    return loaded;
}

}  // namespace soctwin::cli
