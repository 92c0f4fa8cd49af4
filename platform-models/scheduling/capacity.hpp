#pragma once

#include "platform-models/scheduling/run_queues.hpp"

// Linux 6.12's rules on what a core can carry, from kernel/sched/fair.c and cpufreq_schedutil.c.
namespace soctwin {

/// A utilization fits a capacity, and schedutil asks for one, that is this much larger.
inline constexpr double capacity_headroom = 1.25;

/// From worst to best.
enum class Fit { none, too_slow_for_clamp, whole };

inline Fit fit_of(double utilization, Clamp clamp, const Capacities& capacity) {
    // A thread that is clamped to what the core has at its top clock fits, however much it runs.
    const bool is_clamped_to_it = clamp.most < 1 && clamp.most <= capacity.full;
    if (!is_clamped_to_it && capacity_headroom * utilization >= capacity.allowed) return Fit::none;
    const double least = std::min(clamp.least, clamp.most);
    return utilization < least && least > capacity.allowed ? Fit::too_slow_for_clamp : Fit::whole;
}

/// The capacity that schedutil asks for.
inline double wanted_capacity(double utilization, Clamp clamp, double headroom = capacity_headroom) {
    return std::max(clamp.least, std::min(headroom * utilization, clamp.most));
}

/// The first multiple of `period` that is after `now`, and no sooner than `wait` from it.
inline Seconds next_multiple(Seconds period, Seconds now, Seconds wait = {}) {
    constexpr double rounding = 1e-6;
    return period * (std::floor((now + wait) / period + rounding) + 1);
}

}  // namespace soctwin
