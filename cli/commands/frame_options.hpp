#pragma once

#include "common/console/program.hpp"
#include "sim/optimize/score.hpp"

// What the commands that compare runs ask and show of a task graph's frames.
namespace soctwin::cli {

Option max_latency_option();
Option max_misses_option();
FrameLimits read_frame_limits(const Arguments& arguments);

/// Throws an InputError if a limit is on a figure that the runs do not have.
void check_frame_limits(const FrameLimits& limits, bool has_frames, bool has_deadlines);

std::vector<Objective> objectives_for(bool has_frames);

void add_frame_headings(std::vector<std::string>& cells);
void add_frame_cells(const Score& score, std::vector<std::string>& cells);

/// A whole number, or null for NaN.
Json count_json(double count);

}  // namespace soctwin::cli
