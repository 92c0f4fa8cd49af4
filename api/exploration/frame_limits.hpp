#pragma once

#include <vector>

#include "sim/uncertainty/score.hpp"
#include "workloads/description/workload.hpp"

// What the operations that compare runs need to know of a task graph's frames.
namespace soctwin::api {

/// Throws an InputError if a limit is on a figure that the runs do not have.
void check_frame_limits(const FrameLimits& limits, bool has_frames, bool has_deadlines);

/// The same before any run, for the runs of one workload.
void check_frame_limits(const FrameLimits& limits, const Workload& workload);

/// Those by which runs can be ranked. Only frames have a latency.
std::vector<Objective> objectives_for(bool has_frames, bool has_duration);

}  // namespace soctwin::api
