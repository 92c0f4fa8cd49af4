#pragma once

#include "platform-models/description/conditions.hpp"
#include "platform-models/thermal/modal_solver.hpp"

namespace soctwin {

struct StartTemperatures {
    PerNode<Celsius> nodes;
    /// Set if the idle board has no equilibrium: a node that would pass the platform's runaway temperature.
    std::optional<NodeId> runaway_node = {};
};

/// How warm each node is at time 0. `solver` is the platform's, and is left in no particular state.
StartTemperatures start_temperatures(const Platform& platform, const Conditions& conditions, ModalSolver& solver);

}  // namespace soctwin
