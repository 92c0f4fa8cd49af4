#pragma once

#include "sim/scenario/scenario.hpp"

namespace soctwin {

struct GroupShape {
    std::size_t launch = 0;
    std::array<std::uint64_t, 3> local{};
    /// The share of the launch's time that it saves, with the scenario's devices working together undisturbed.
    double gain = 0;
};

/// Tries every shape in powers of two that the scenario's GPUs can hold, as Prakash et al. do on the board, and returns
/// the best for each launch that gains by it. A kernel whose source refers to its work-group keeps its shape.
/// `workload` is the tree that the scenario's workload was read from.
std::vector<GroupShape> choose_work_groups(const Scenario& scenario, const yaml::Value& workload);

}  // namespace soctwin
