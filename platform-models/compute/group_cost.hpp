#pragma once

#include <algorithm>

#include "common/demand.hpp"
#include "platform-models/description/device.hpp"

namespace soctwin {

struct CacheMisses;

/// What one work-group asks of one core of a device, at any clock and DRAM latency.
struct GroupCost {
    /// Cycles that add to the time whatever else happens.
    double serial_cycles = 0;
    /// Cycles in the pipe that also waits for memory.
    double memory_pipe_cycles = 0;
    /// Cycles in the busiest other pipe, which runs beside it.
    double other_pipe_cycles = 0;
    /// Of all those cycles, the ones in which nothing issues, as when a load has missed the first cache.
    double waiting_cycles = 0;
    /// DRAM latencies that are waited out one after another, and waiting that the bus has no part in.
    double exposed_misses = 0;
    Seconds fixed_stall;
    Bytes traffic;
    /// Scales the core's dynamic power.
    double switching = 1;

    /// The time if nothing ever missed the last cache.
    Seconds executing(Hertz clock) const {
        return (serial_cycles + std::max(memory_pipe_cycles, other_pipe_cycles)) / clock;
    }

    /// The time in which instructions issue, and so switch.
    Seconds issuing(Hertz clock) const { return executing(clock) - waiting_cycles / clock; }

    Seconds time(Hertz clock, Seconds latency) const {
        const Seconds cycle = 1 / clock;
        const Seconds memory_pipe = memory_pipe_cycles * cycle + exposed_misses * latency + fixed_stall;
        return serial_cycles * cycle + std::max(memory_pipe, other_pipe_cycles * cycle);
    }
};

/// The cost on a CPU or GPU, with a measurement's correction applied.
GroupCost group_cost(const Device& device, const Demand& demand, const NdRange& range,
                     const Correction& correction = {});

/// Sets the stall and traffic from the last cache's misses. `occupancy` scales how many overlap.
void charge_dram(GroupCost& cost, const CacheMisses& misses, const MemoryPath& path, double occupancy);

}  // namespace soctwin
