#pragma once

#include "common/overrides.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin {

/// A value that cannot take effect, because another one rules it out.
struct IdleSetting {
    /// Dotted, as an override's.
    std::string key;
    Place place;
    /// What it conflicts with, and the remedy.
    std::string reason;
};

/// The idle values that the user asked for. A file also holds values for runs other than this one, such as the
/// tunables of several governors, so most count only if they were typed or are among `varied`.
std::vector<IdleSetting> find_idle_settings(const yaml::Node& document, const Scenario& scenario,
                                            const std::vector<Override>& varied = {});

/// Throws an InputError for the first of them.
void refuse_idle_settings(const yaml::Node& document, const Scenario& scenario);

/// The same for a platform alone.
void refuse_idle_platform_settings(const yaml::Node& platform);

/// For a command that runs a scenario in several forms: a setting has to take effect in one of them.
class AlwaysIdle {
public:
    void observe(const std::vector<IdleSetting>& idle_in_one_form);
    /// Whether every setting has taken effect in a form that was observed.
    bool is_none() const { return idle_ && idle_->empty(); }
    /// Throws an InputError for the first that has not.
    void refuse() const;

private:
    std::optional<std::vector<IdleSetting>> idle_;
};

/// Whether the scenario's split places any of the workload's kernels. A task graph may place them all itself.
bool follows_split(const Workload& workload);

/// Whether the scenario's `devices` bear on where any task runs, whatever the scenario's split is.
bool tasks_use_devices(const Scenario& scenario);

}  // namespace soctwin
