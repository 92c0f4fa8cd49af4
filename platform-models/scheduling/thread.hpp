#pragma once

#include <cmath>
#include <tuple>

#include "platform-models/compute/group_cost.hpp"

namespace soctwin {

using ThreadId = Id<struct ThreadLabel>;

template <typename T>
using PerThread = IdTable<ThreadId, T>;

/// Who a thread is, for traces and for users' schedulers.
struct ThreadLabel {
    /// Its program, or a graph's application and task. Null for a worker of the OpenCL runtime.
    const std::string* program = nullptr;
    std::size_t number = 0;
};

/// The bounds that `uclamp` puts on a utilization, as shares of the fastest core's capacity.
struct Clamp {
    double least = 0;
    double most = 1;
};

/// What a thread asks of the scheduler.
struct ThreadAttributes {
    CoreSet cores;
    /// Relative to a thread at nice 0.
    double weight = 1;
    Clamp clamp = {};

    bool allows(CoreId core) const { return std::binary_search(cores.begin(), cores.end(), core); }
    bool operator<(const ThreadAttributes& other) const {
        return std::tie(cores, weight, clamp.least, clamp.most) <
               std::tie(other.cores, other.weight, other.clamp.least, other.clamp.most);
    }
};

/// Each step of nice changes the weight by a quarter, as Linux's table does to within 2 %.
inline double weight_of_nice(int nice) { return std::pow(1.25, -nice); }

/// That many times a cost, on one core.
struct CoreWork {
    /// Threads whose costs have one address are advanced together.
    const GroupCost* cost = nullptr;
    double amount = 0;
};

/// What a thread does between two waits, on each cluster that it may use.
using Burst = PerDevice<CoreWork>;

}  // namespace soctwin
