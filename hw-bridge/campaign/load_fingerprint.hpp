#pragma once

#include "hw-bridge/campaign/campaign.hpp"

namespace soctwin::bridge {

/// Of what an experiment takes from the files that it names: source, launches, arguments and data. It is the same on
/// every machine, wherever the files lie, and whatever they tell the twin alone. Empty for idling.
std::string load_fingerprint(const Experiment& experiment);

}  // namespace soctwin::bridge
