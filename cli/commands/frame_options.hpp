#pragma once

#include "common/console/program.hpp"
#include "sim/optimize/score.hpp"

// What the commands that compare runs ask and show of a task graph's frames.
namespace soctwin::cli {

Option max_latency_option();
Option max_misses_option();
FrameLimits read_frame_limits(const Arguments& arguments);

void add_frame_headings(std::vector<std::string>& cells);
void add_frame_cells(const Score& score, std::vector<std::string>& cells);

}  // namespace soctwin::cli
