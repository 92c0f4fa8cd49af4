#pragma once

#include "calibration/fit/workload_fit.hpp"
#include "calibration/logs/timed_runs.hpp"
#include "common/yaml/node.hpp"

namespace soctwin {

/// The rows as runs to fit a workload's corrections to. `base` is the workload on the platform.
std::vector<TimedRun> timed_runs_of(const std::vector<TableRow>& rows, const Scenario& base);

/// A workload for a program of which only these runs are known: one launch that computes and streams through memory,
/// and the host's work before and beside it. It has no corrections yet, so it gives the runs' times only roughly.
yaml::Node infer_workload(const std::vector<TableRow>& rows, const Platform& platform);

}  // namespace soctwin
