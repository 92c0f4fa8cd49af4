#pragma once

#include <optional>

#include "common/units.hpp"

// This folder's equation numbers are those of S. Wang, G. Ananthanarayanan and T. Mitra, "OPTiC: Optimizing
// Collaborative CPU-GPU Computing on Mobile Devices with Thermal Constraints", except in two_point.hpp.
namespace soctwin::analytic {

/// A CPU-alone run that reaches the thermal limit.
struct ThrottledRun {
    Seconds until_limit;
    /// In all.
    Seconds time;
};

struct CoExecution {
    Seconds time;
    double cpu_share = 0;
};

/// Eq. 1 to 5: when the two devices, working together, finish at once. `contention` is δ, the share
/// by which the GPU's traffic lengthens the CPU's time.
inline CoExecution co_execute(Seconds cpu_alone, Seconds gpu_alone,
                              std::optional<ThrottledRun> throttled = std::nullopt, double contention = 0) {
    const Hertz cpu_rate = 1 / cpu_alone / (1 + contention);
    const Hertz gpu_rate = 1 / gpu_alone;
    Seconds time = 1 / (cpu_rate + gpu_rate);
    if (throttled && throttled->until_limit < time && throttled->until_limit < cpu_alone) {
        const Seconds onset = throttled->until_limit;
        const Hertz later_rate = (1 - onset / cpu_alone) / (throttled->time - onset) / (1 + contention);
        time = (1 - cpu_rate * onset + later_rate * onset) / (gpu_rate + later_rate);
    }
    // Eq. 2, from the GPU's side: its rate is the one that heat and contention leave alone.
    return {time, 1 - time / gpu_alone};
}

}  // namespace soctwin::analytic
