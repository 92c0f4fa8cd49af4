#pragma once

#include "sim/runtime/program.hpp"

namespace soctwin {

/// A run worked out without events: no throttling and no contention.
struct Estimate {
    Seconds time;
    /// Kernels only.
    PerDevice<Seconds> busy;
    /// The same by launch.
    std::vector<PerDevice<Seconds>> busy_by_launch;
};

/// `slowdown` stretches each processor's times; empty for none.
Estimate estimate(const Program& program, const Shares& shares, const PerDevice<double>& slowdown = {});

/// The shares over the scenario's devices for which the estimate is shortest.
Shares estimate_best_shares(const Program& program, const PerDevice<double>& slowdown = {});

}  // namespace soctwin
