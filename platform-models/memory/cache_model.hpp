#pragma once

#include "common/demand.hpp"
#include "platform-models/description/device.hpp"

namespace soctwin {

/// How a cache's users walk a launch.
struct CacheUse {
    /// Work-groups whose items advance through their loops in step, as on a GPU.
    /// 0 if each item runs to its end before the next starts, as on a CPU.
    double interleaved_groups = 0;
    /// Cores that divide the cache's capacity among them.
    double sharers = 1;
    Bytes page{4096};
    /// One miss follows another from thread to thread, and not along each thread's own loop.
    bool is_in_step = false;
};

/// Means per work-group. Only reads are counted as misses, since a store does not hold up a core.
struct CacheMisses {
    /// The next line is the one after the last, so it can be prefetched.
    double in_order = 0;
    double scattered = 0;
    /// Those of the scattered that land on another page than the last.
    double page_crossing = 0;
    /// Fills and write-backs.
    Bytes traffic;

    double total() const { return in_order + scattered; }
};

/// The share of an irregular reference's accesses that a warm cache holds. Beyond its measured reuse distances,
/// they are taken to fall evenly over its footprint.
double hit_share(const Access& irregular, Bytes cache);

/// Finds, loop by loop, whether the lines that one step touches are still cached at the next.
CacheMisses estimate_misses(const Demand& demand, const NdRange& range, const Cache& cache, const CacheUse& use);

}  // namespace soctwin
