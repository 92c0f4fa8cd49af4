#pragma once

#include <algorithm>
#include <cmath>

#include "platform-models/description/device.hpp"

// From the counters of one run to its time and power at any clock.
namespace soctwin::analytic {

struct CpuCounters {
    double instructions = 0;
    double loads_and_stores = 0;
    double l2_refills = 0;

    double refills_per_instruction() const { return l2_refills / std::max(instructions - loads_and_stores, 1.0); }
};

/// Eq. 12 and 13.
struct CpuScaling {
    /// C1 and C2, which belong to the core and not to the program.
    double memory_weight = 0;
    double hidden_share = 0;

    /// α: memory time over computing time.
    double intensity(const CpuCounters& counters) const { return memory_weight * counters.refills_per_instruction(); }

    Seconds time(const CpuCounters& counters, Seconds profiled_time, Hertz profiled_clock, Hertz clock) const {
        const double alpha = intensity(counters);
        // No more computing can be hidden than there is.
        const double beta = std::min(hidden_share * alpha, 1.0);
        const Seconds computing = profiled_time / (1 + alpha - beta);
        return (profiled_clock / clock * (1 - beta) + alpha) * computing;
    }
};

/// Per shader core, except the two of the L2 cache.
struct GpuCounters {
    double active_cycles = 0;
    double tripipe_cycles = 0;
    double arithmetic_instructions = 0;
    double load_store_instructions = 0;
    double load_store_issues = 0;
    double l2_lookups = 0;
    double l2_misses = 0;

    double miss_cycles() const { return load_store_issues - load_store_instructions; }
    double l2_miss_rate() const { return l2_misses / std::max(l2_lookups, 1.0); }
    double l2_misses_per_cycle() const { return l2_misses / tripipe_cycles; }
};

/// Eq. 14 to 17.
struct GpuScaling {
    /// ML: one read from DRAM takes these cycles and this time.
    double latency_cycles = 0;
    Seconds latency;
    /// The paper gives W's arguments but not its form. Here the part of the miss cycles that follows
    /// ML has the odds `odds_factor` × L2_MR × L2_TP ^ `odds_exponent`.
    double odds_factor = 0;
    double odds_exponent = 0;

    double memory_latency(Hertz clock) const { return latency_cycles + latency * clock; }

    /// W, scaled so that Eq. 16 gives the profiled cycles at the profiled clock.
    double weight(const GpuCounters& counters, Hertz profiled_clock, Hertz clock) const {
        const double odds = counters.l2_misses > 0 ? odds_factor * counters.l2_miss_rate() *
                                                         std::pow(counters.l2_misses_per_cycle(), odds_exponent)
                                                   : 0;
        const double following = odds / (1 + odds);
        return following / memory_latency(profiled_clock) + (1 - following) / memory_latency(clock);
    }

    Seconds time(const GpuCounters& counters, Hertz profiled_clock, Hertz clock) const {
        const double tripipe_overhead =
            counters.tripipe_cycles - std::max(counters.arithmetic_instructions, counters.load_store_issues);
        const double task_overhead = counters.active_cycles - counters.tripipe_cycles;
        const double load_store_cycles =
            counters.load_store_instructions +
            memory_latency(clock) * weight(counters, profiled_clock, clock) * counters.miss_cycles();
        return (std::max(counters.arithmetic_instructions, load_store_cycles) + tripipe_overhead + task_overhead) /
               clock;
    }
};

/// A_c of Eq. 18, and c of Prakash's Eq. 2: activity times capacitance, from one measured power.
inline Farads switched_capacitance(Watts measured, Watts idle, const OperatingPoint& point) {
    return (measured - idle) / (point.voltage * point.voltage * point.frequency);
}

/// Eq. 18, and Prakash's Eq. 2.
inline Watts busy_power(Farads switched, Watts idle, const OperatingPoint& point) {
    return switched * (point.voltage * point.voltage * point.frequency) + idle;
}

}  // namespace soctwin::analytic
