#pragma once

#include <algorithm>

#include "common/demand.hpp"
#include "platform-models/description/device.hpp"
#include "platform-models/memory/cache_model.hpp"

namespace soctwin {

/// (a^p + b^p)^(1/p): the sum at a sharpness of 1, and ever nearer to the larger one beyond.
Seconds soft_maximum(Seconds a, Seconds b, double sharpness);

/// What one work-group asks of one core of a device, at any clock and DRAM latency.
struct GroupCost {
    /// Cycles that add to those of every pipe.
    double serial_cycles = 0;
    /// Cycles in the pipe that also waits for memory.
    double memory_pipe_cycles = 0;
    /// Cycles in the busiest other pipe, which runs beside it.
    double other_pipe_cycles = 0;
    /// Of the memory pipe's cycles, those that go to misses of the last cache and of the TLB.
    double miss_cycles = 0;
    /// Of all the cycles, the ones in which nothing issues, as when a load has missed the first cache.
    double waiting_cycles = 0;
    /// DRAM latencies that are waited out one after another, and waiting that the bus has no part in.
    double exposed_misses = 0;
    Seconds fixed_stall;
    /// Read and written, and written alone.
    Bytes traffic;
    Bytes written;
    /// Scales the core's dynamic power.
    double switching = 1;
    /// The sharpness with which the memory pipe's cycles and its stalls combine.
    double overlap = 1;
    /// The same for all the cycles and the time on the bus. 0 if the bus is a plain cap on the pace.
    double transfer_overlap = 0;
    /// The cycles of the core that other programs take.
    Hertz background;

    /// The time if the DRAM answered at once.
    Seconds executing(Hertz clock) const {
        return (serial_cycles + std::max(memory_pipe_cycles, other_pipe_cycles)) / (clock - background);
    }

    /// The time if nothing ever missed the last cache or the TLB.
    Seconds unstalled(Hertz clock) const {
        return (serial_cycles + std::max(memory_pipe_cycles - miss_cycles, other_pipe_cycles)) / (clock - background);
    }

    /// The time in which instructions issue, and so switch.
    Seconds issuing(Hertz clock) const { return executing(clock) - waiting_cycles / clock; }

    bool uses_the_bus() const { return traffic > Bytes{} || exposed_misses > 0; }

    /// `transfer` is how long the bus takes to carry its traffic.
    Seconds time(Hertz clock, Seconds latency, Seconds transfer = {}) const;
};

/// The cost on a processor, with a measurement's correction applied. It means nothing on one that cannot run it.
GroupCost group_cost(const Device& device, const Demand& demand, const NdRange& range,
                     const Correction& correction = {});

/// How a launch uses what lies behind the first cache.
struct SharedUse {
    /// Of what each core has to itself, and of what the device's cores share.
    CacheUse by_core;
    CacheUse by_device;
    /// Scales how many misses overlap.
    double occupancy = 1;
};

/// Adds what the misses of the L2, of the caches behind it and of the TLB cost.
void charge_misses(GroupCost& cost, const Demand& demand, const NdRange& range, const MemoryPath& path,
                   const SharedUse& use);

/// Sets how the cost's cycles, stalls and time on the bus combine. `factor` is a correction's.
void set_overlaps(GroupCost& cost, const MemoryPath& path, double factor = 1);

}  // namespace soctwin
