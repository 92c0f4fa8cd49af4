#pragma once

#include "sim/sweep/axis.hpp"

namespace soctwin {

/// Every value that a key can take. Throws an InputError at `place` if they cannot be listed.
std::vector<yaml::Node> all_values(const std::string& key, const Scenario& base, const Place& place);

}  // namespace soctwin
