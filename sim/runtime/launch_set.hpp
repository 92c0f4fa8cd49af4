#pragma once

#include "sim/scenario/scenario.hpp"
#include "workloads/description/task_graph.hpp"

namespace soctwin {

struct LaunchRuns {
    std::size_t launch = 0;
    /// Over all frames and repeats.
    double runs = 0;
};

/// Launches that take one set of shares.
using LaunchSet = std::vector<LaunchRuns>;

/// Those that the scenario's split places: all of a plain workload's.
LaunchSet launches_following_split(const Workload& workload);

/// Whether the task's own split, or the scenario's that it follows, is `balanced`. A network's is no matter for the
/// balancer, since it is planned layer by layer.
bool is_balanced(const Task& task, const TaskGraph& graph, const Scenario& scenario);

/// The launches of each such task, application by application.
std::vector<LaunchSet> balanced_tasks(const Scenario& scenario);

}  // namespace soctwin
