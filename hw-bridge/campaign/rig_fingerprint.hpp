#pragma once

#include "hw-bridge/campaign/campaign.hpp"

namespace soctwin::bridge {

/// Of all that shapes an experiment's capture besides its own settings and files, as "board=1a2b3c4d sensors=...".
/// The board must be as it is between experiments.
std::string rig_fingerprint(const Rig& rig, const Experiment& experiment);

/// The names of the parts in which two of them differ.
std::vector<std::string> changed_parts(const std::string& before, const std::string& after);

}  // namespace soctwin::bridge
