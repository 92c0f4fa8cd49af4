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
    /// How far interleaved items have drifted out of step, from 0 to 1. A reference that takes a new line at each pass
    /// of its loop then gains nothing from the other items' fetches.
    double drift = 0;
};

/// Means per work-group. Only reads are counted as misses, since a store does not hold up a core.
struct CacheMisses {
    /// The next line is the one after the last, so it can be prefetched.
    double in_order = 0;
    double scattered = 0;
    /// Of the scattered ones, those that lie a page or more apart. Drift adds none.
    double page_crossing = 0;
    /// Those of stores too.
    double lines = 0;
    /// Fills and write-backs, and the write-backs alone.
    Bytes traffic;
    Bytes written;

    double total() const { return in_order + scattered; }
};

/// The share of an irregular reference's accesses that a warm cache holds. Beyond its measured reuse distances,
/// they are taken to fall evenly over its footprint.
double hit_share(const Access& irregular, Bytes cache);

/// Finds, loop by loop, whether the lines that one step touches are still cached at the next.
CacheMisses estimate_misses(const Demand& demand, const NdRange& range, const Cache& cache, const CacheUse& use);

/// The misses of one core's TLB, per work-group. 0 if they cost nothing.
double estimate_tlb_misses(const Demand& demand, const NdRange& range, const MemoryPath& path, CacheUse use);

/// Per work-group, the loads that miss because more arrays than the cache has ways are walked side by side, at one
/// offset in their pages. Large buffers all start at the same offset.
double estimate_stream_conflicts(const Demand& demand, const NdRange& range, const Cache& cache, Bytes page);

}  // namespace soctwin
