#pragma once

#include <vector>

#include "platform-models/description/thermal.hpp"

namespace soctwin {

/// The nodes that could never lose their heat.
std::vector<NodeId> nodes_without_path_to_ambient(const ThermalNetwork& network);

/// G of C dT/dt = P - G (T - ambient), in W/K, row after row.
std::vector<double> conductance_matrix(const ThermalNetwork& network, std::size_t fan_level);

}  // namespace soctwin
