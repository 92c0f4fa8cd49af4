#pragma once

#include "platform-models/description/platform.hpp"
#include "workloads/description/thread_mapping.hpp"

namespace soctwin {

/// Work-items for the cores of one cluster.
struct ThreadWork {
    std::uint64_t items = 1;
    /// Of the mean item, without what its thread costs.
    Seconds item_time;
    std::size_t cores = 1;
    Hertz clock;
    /// The heaviest of the threads' contiguous parts over the mean one.
    double imbalance = 1;
};

struct ThreadTime {
    Seconds total;
    /// The part in which no core works, because a thread is being woken.
    Seconds waking;
};

/// What each work-item costs beyond its own work: its own thread, or its share of a claim.
double thread_cycles_per_item(const ThreadMapping& mapping, const ThreadCosts& costs, std::uint64_t items);

/// One core creates a set of threads, one after another. The set ends when the last has done its part, or when
/// the cores have got through the creating and the work, whichever is later.
ThreadTime thread_time(const ThreadMapping& mapping, const ThreadCosts& costs, const ThreadWork& work);

}  // namespace soctwin
