#pragma once

#include "common/console/program.hpp"
#include "sim/uncertainty/score.hpp"

// What the commands that compare runs ask and show of a task graph's frames.
namespace soctwin::cli {

Option max_latency_option();
Option max_misses_option();
FrameLimits read_frame_limits(const Arguments& arguments);

void add_frame_headings(std::vector<std::string>& cells);
void add_frame_cells(const Score& score, std::vector<std::string>& cells);

/// "Time", "Energy" and "Peak". Runs with a duration show their sustained rate, and their energy for each iteration.
void add_cost_headings(bool has_duration, std::vector<std::string>& cells);
/// The cell under the first of those.
std::string pace_text(const Score& score);
/// "Least energy", as a sentence starts.
std::string best_text(Objective objective, bool has_duration);

}  // namespace soctwin::cli
