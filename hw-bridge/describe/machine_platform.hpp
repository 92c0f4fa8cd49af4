#pragma once

#include "hw-bridge/session/rig.hpp"

namespace soctwin::bridge {

/// A platform file for the machine as it is now, which nothing has been fitted to. The SoC of a board that the bridge
/// knows is the bundled one. On any other, bundled parts supply what the machine does not say, and the thermal
/// network is a guess for a fit to start from.
yaml::Node describe_machine(Rig& rig);

}  // namespace soctwin::bridge
