#pragma once

#include "common/yaml/reader.hpp"
#include "include/soctwin/soctwin.hpp"
#include "sim/scenario/scenario.hpp"

// Users' own governors, splitters and schedulers, built against include/soctwin/plugin.hpp.
namespace soctwin {

/// Whether a scenario's value is a library or a policy in Python, and not a name.
bool names_a_plugin(const yaml::Value& value);

/// For a policy in the caller's own program. Each makes one, to try it. `name` stands for the governor in messages.
GovernorFactory adopt_governor(api::Scenario::MakeGovernor make, const Clock& clock, const yaml::Value& name);
void adopt_splitter(api::Scenario::MakeSplitter make, Scenario& scenario);
void adopt_scheduler(api::Scenario::MakeScheduler make, const yaml::Value& name, Scenario& scenario);

/// Each loads the file, which runs its code, and tries `tunables` on it. Any failure is an InputError at `path`.
GovernorFactory load_governor(const yaml::Value& path, const Clock& clock, const yaml::Node& tunables);
/// For the scenario's devices.
void load_splitter(const yaml::Value& path, const yaml::Node& tunables, Scenario& scenario);
void load_scheduler(const yaml::Value& path, const yaml::Node& tunables, Scenario& scenario);

}  // namespace soctwin
