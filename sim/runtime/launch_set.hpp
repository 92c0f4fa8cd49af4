#pragma once

#include <map>

#include "sim/scenario/scenario.hpp"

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

/// By its first launch, each task whose own split or the scenario's is `balanced`. Tasks that run the same launches
/// count as one.
std::map<std::size_t, LaunchSet> balanced_tasks(const Scenario& scenario);

}  // namespace soctwin
