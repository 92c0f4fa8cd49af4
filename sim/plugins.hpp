#pragma once

#include "common/yaml/reader.hpp"
#include "sim/scenario.hpp"

// Users' own governors and splitters, built against include/soctwin/plugin.hpp.
namespace soctwin {

/// Whether a scenario's value is the path of a library, and not a name.
bool names_a_plugin(const yaml::Value& value);

/// Each loads the library, which runs its code, and tries `tunables` on it. Any failure is an InputError at `path`.
GovernorFactory load_governor(const yaml::Value& path, const Clock& clock, const yaml::Node& tunables);
/// For the scenario's devices.
void load_splitter(const yaml::Value& path, const yaml::Node& tunables, Scenario& scenario);

}  // namespace soctwin
