#pragma once

#include "calibration/fit/workload_fit.hpp"
#include "calibration/studies/optic/study.hpp"

namespace soctwin::optic {

/// Near the CPU's best clock on the fanless board. The fits that leave heat out take it for that clock.
inline constexpr Hertz sustained_clock = megahertz(1600);

// The CPU's share in a run on one device.
inline constexpr double cpu_only = 1;
inline constexpr double gpu_only = 0;

/// One kernel on the twin of OPTiC's board, run as the paper ran it: from idle, with the GPU at its top clock.
class KernelTwin {
public:
    /// With the corrections that the workload's file has.
    KernelTwin(Kernel kernel, const Platform& board);

    const Kernel& kernel() const { return kernel_; }
    /// Moves to another board, and keeps the corrections.
    void move_to(const Platform& board) { scenario_.platform = board; }
    /// Moves to another board, and fits the corrections there to the two single-device times alone.
    void refit_on(const Platform& board);
    const FittedFactors& factors(const std::string& device) const;

    Hertz top_cpu_clock() const;
    /// Without a share, the split is balanced.
    Scenario scenario(Hertz cpu_clock, std::optional<double> cpu_share) const;
    Seconds time(Hertz cpu_clock, std::optional<double> cpu_share) const;
    Seconds time(const CoRun& run) const { return time(run.cpu_clock, run.cpu_share); }
    /// Not if the board is cooled so poorly that the A15's leakage runs away while the GPU works.
    bool idles_safely() const;
    Seconds gpu_alone() const;
    /// Tries every clock.
    CoRun best_cpu_alone() const;

private:
    /// The nearest clock, from `start`, that is faster than both its neighbours.
    Hertz climb_to_best_clock(Hertz start) const;
    void fit(DeviceId device, Hertz cpu_clock, Seconds measured);

    Kernel kernel_;
    Scenario scenario_;
    DeviceId cpu_;
    DeviceId gpu_;
    WorkloadFit fit_;
    /// The CPU's best clock in the last refit, where the next one starts its search.
    Hertz best_clock_ = sustained_clock;
};

}  // namespace soctwin::optic
