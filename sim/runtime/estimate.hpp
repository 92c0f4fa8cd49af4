#pragma once

#include "sim/runtime/program.hpp"

namespace soctwin {

/// A plain workload worked out with no throttling and no contention. It is smooth in the parameters, as a fit needs.
struct Estimate {
    Seconds time;
    /// Kernels only.
    PerDevice<Seconds> busy;
    /// The same by launch.
    std::vector<PerDevice<Seconds>> busy_by_launch;
};

Estimate estimate(const Program& program, const Shares& shares);

}  // namespace soctwin
