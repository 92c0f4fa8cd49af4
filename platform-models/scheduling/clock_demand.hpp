#pragma once

#include "platform-models/scheduling/cpu_policy.hpp"

// What the run queues ask of schedutil, in shares of the top clock of some cores that share a clock.
namespace soctwin {

/// The demands for which schedutil would stay at one operating point: above `low`, and up to `high`.
struct DemandBand {
    double low = 0;
    double high = 1;

    bool holds(double demand) const { return demand <= high && (demand > low || low == 0); }
};

/// That of the core that asks for most, and no more than 1.
double clock_demand(const RunQueues& queues, const CoreSet& cores);

/// The first of the scheduler's ticks at which the demand has left the band, if nothing else changes.
Seconds next_demand_review(const RunQueues& queues, const CoreSet& cores, DemandBand band, Seconds tick);

}  // namespace soctwin
