#pragma once

#include "include/soctwin/result.hpp"
#include "sim/runtime/command_graph.hpp"

namespace soctwin {

struct Balance {
    BalancedShares shares;
    /// Of the trial run with those shares; absent if there was none, or if it passed the time limit.
    std::optional<Result> result = {};
};

/// Chooses one set of shares for each task whose split is `balanced`, so that the run ends soonest or, where frames
/// arrive at a rate, so that their latencies have the least sum.
///
/// A forecast with DRAM contention proposes shares. A trial run then shows how much heat, governors and other tasks
/// slow each device, and the next proposal allows for that. The best trial is the answer.
Balance balance(const std::shared_ptr<const Program>& program);

}  // namespace soctwin
