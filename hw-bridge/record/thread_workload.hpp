#pragma once

#include "common/yaml/node.hpp"
#include "hw-bridge/probes/board.hpp"
#include "hw-bridge/record/thread_history.hpp"

namespace soctwin::bridge {

/// A workload with a program for each thread. A thread that starts others or waits for their end becomes several
/// programs, tied by `after`, so that the whole keeps its order on a faster or a slower CPU.
yaml::Node threads_as_workload(const std::vector<ThreadHistory>& threads, const Board& board);

/// A CSV table of every sample.
std::string threads_as_table(const std::vector<ThreadHistory>& threads, const Board& board);

/// Sums over all samples.
ThreadSample total_of(const std::vector<ThreadHistory>& threads);

}  // namespace soctwin::bridge
