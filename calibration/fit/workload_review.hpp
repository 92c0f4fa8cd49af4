#pragma once

#include "calibration/fit/workload_fit.hpp"
#include "sim/uncertainty/fit_coverage.hpp"

// What of a workload's fit to keep, and how well it meets its runs.
namespace soctwin {

/// Removes from `fit` each device whose times or power are further from the runs with it than with the corrections
/// that their scenarios have. Where they have none, its factors become 1. Returns those devices.
std::vector<DeviceId> revert_if_worse(WorkloadFit& fit, const std::vector<TimedRun>& runs);

/// Removes from `fit` each device that shares all its runs and always ends early, since a run's whole time says little
/// of its speed. One that would not end early without its factors keeps them as a bound, and so does one that only ties
/// with another. Returns those devices.
std::vector<DeviceId> drop_unseen(WorkloadFit& fit, const std::vector<TimedRun>& runs);

/// On the runs in which the device worked. A rail counts by its power.
WorkloadMisfit misfit_of(const WorkloadFit& fit, const std::vector<TimedRun>& runs, DeviceId device);

}  // namespace soctwin
