#pragma once

#include <algorithm>
#include <cmath>

#include "common/units.hpp"

namespace soctwin {

/// Linux's per-entity load tracking of one task, as a share of the core's capacity at its top clock.
class Pelt {
public:
    /// 32 slices of 1024 us.
    static constexpr Seconds half_life{32 * 1024e-6};

    /// `work` is the running share of that time, times the clock's share of its top.
    void advance(Seconds elapsed, double work) {
        utilization_ = work + (utilization_ - work) * std::exp2(-(elapsed / half_life));
    }

    /// The estimate rises at once and falls by quarters.
    static double next_estimate(double estimate, double utilization) {
        return std::max(utilization, estimate + (utilization - estimate) / 4);
    }
    void dequeue() { estimate_ = next_estimate(estimate_, utilization_); }

    /// While the task is queued, what it needed last time counts too.
    double utilization(bool is_queued) const { return is_queued ? std::max(utilization_, estimate_) : utilization_; }

private:
    double utilization_ = 0;
    double estimate_ = 0;
};

}  // namespace soctwin
