#pragma once

#include "sim/runtime/program.hpp"

namespace soctwin {

/// A run worked out without events: no throttling and no contention.
struct Estimate {
    Seconds time;
    /// Per processor, kernels only.
    std::vector<Seconds> busy;
    /// The same by launch, then processor.
    std::vector<std::vector<Seconds>> busy_by_launch;
};

/// `slowdown` stretches each processor's times; empty for none.
Estimate estimate(const Program& program, const std::vector<double>& shares, const std::vector<double>& slowdown = {});

/// The shares over the scenario's devices for which the estimate is shortest.
std::vector<double> estimate_best_shares(const Program& program, const std::vector<double>& slowdown = {});

}  // namespace soctwin
