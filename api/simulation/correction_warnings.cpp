#include "api/simulation/correction_warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/lineage.hpp"
#include "common/text/strings.hpp"

namespace soctwin::api {
namespace {

/// Warns of corrections that name no device, and of those that seem meant for this platform but do not apply.
void warn_about_entries(const soctwin::Scenario& scenario, Listener& listener) {
    const std::vector<std::string> setups = setups_of(scenario);
    std::vector<std::string> valid = scenario.platform.processor_names();
    valid.insert(valid.end(), {"cpu", "gpu", "npu"});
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
    for (const std::string& warning : warnings) listener.warn(warning);
}

bool uses_a_fit_to_an_unnamed_board(const soctwin::Scenario& scenario) {
    const auto unnamed = scenario.workload.corrections.find(unnamed_setup);
    if (unnamed == scenario.workload.corrections.end() || scenario.setup == unnamed_setup) return false;
    for (const DeviceId device : scenario.platform.processors) {
        for (const auto& entry : unnamed->second) {
            if (!entry.second.fit.empty() && find_correction(scenario, device) == &entry.second) return true;
        }
    }
    return false;
}

}  // namespace

void warn_about_corrections(const soctwin::Scenario& scenario, Listener& listener) {
    if (scenario.workload.has_stale_corrections) {
        listener.warn(
            "the workload's corrections were fitted to another demand, and are left out; calibrate it again, or keep "
            "them by stating them beside the launches with no 'fitted_demand'");
    }
    warn_about_entries(scenario, listener);
    if (uses_a_fit_to_an_unnamed_board(scenario)) {
        listener.warn(
            fmt::format("the corrections under '{0}' do not say which board they were fitted on; if it was this one, "
                        "rename '{0}' to {1} in the workload, and if not, add --set setup=none",
                        unnamed_setup, quote(scenario.setup)));
    }
    const auto& all = scenario.workload.corrections;
    if (all.empty() || scenario.setup != scenario.platform.runtime.setup || has_corrections(scenario)) return;
    std::vector<std::string> setups;
    for (const auto& entry : all) setups.push_back(entry.first);
    listener.warn(
        fmt::format("the workload was not measured on this platform's set-up, so its times are uncorrected; "
                    "--set setup=NAME borrows the corrections of: {}",
                    join(setups)));
}

}  // namespace soctwin::api
