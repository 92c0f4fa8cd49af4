#include "calibration/studies/optic/board_fit.hpp"

#include <cmath>

#include "calibration/studies/fitting/grid_posterior.hpp"
#include "calibration/studies/optic/kernel_twin.hpp"

namespace soctwin::optic {
namespace {

/// OPTiC's own near-identical settings differ by about this much.
constexpr double co_run_noise = 0.03;
/// SYRK's two CPU-alone times are the only direct view of the cooling.
constexpr double single_run_noise = 0.01;
/// A co-run that is off by more than this many times its noise counts as an outlier.
constexpr double outlier_beyond = 1;

void set_delay(Platform& board, double share) {
    board.devices[board.main_memory()].dram().lower_priority_delay = share;
}

void set_queueing(Platform& board, double queueing) { board.devices[board.main_memory()].dram().queueing = queueing; }

/// The delay must come last, for `costs_of`.
std::vector<PlatformConstant> board_constants(const Priors& priors) {
    return {{"thermal.links.board-air.resistance", Dimension::thermal_resistance, priors.cooling, set_cooling},
            {"devices.dram.queueing", Dimension::number, priors.dram_queueing, set_queueing},
            {"devices.dram.lower_priority_delay", Dimension::number, priors.lower_priority_delay, set_delay}};
}

std::vector<double> cpu_alone_residuals(const KernelTwin& twin, const SyrkFacts& syrk) {
    if (twin.kernel().name != "syrk") return {};
    const auto residual = [&](Hertz clock) {
        return std::log(twin.time(clock, cpu_only) / syrk.time_at_both_clocks) / single_run_noise;
    };
    return {residual(syrk.low_clock), residual(syrk.high_clock)};
}

std::vector<double> costs_of(const Kernel& kernel, const Study& study, const Platform& board,
                             const std::vector<PlatformConstant>& constants) {
    // The delay does not bear on a device that runs alone, so the corrections are refitted only when the others change.
    const std::size_t points_per_refit = study.priors.lower_priority_delay.grid_points;
    KernelTwin twin{kernel, board};
    std::vector<double> alone;
    bool can_run = true;
    std::size_t point = 0;
    return costs_on_grid(board, constants, [&](const Platform& trial) {
        twin.move_to(trial);
        if (point++ % points_per_refit == 0) {
            can_run = twin.idles_safely();
            if (can_run) twin.refit_on(trial);
            if (can_run) alone = cpu_alone_residuals(twin, study.syrk);
        }
        if (!can_run) return std::vector{HUGE_VAL};
        std::vector<double> residuals = alone;
        for (const CoRun& run : kernel.co_runs) {
            residuals.push_back(softened(std::log(twin.time(run) / run.time) / co_run_noise, outlier_beyond));
        }
        return residuals;
    });
}

}  // namespace

void set_cooling(Platform& board, double kelvin_per_watt) {
    for (ThermalLink& link : board.thermal.network.links) {
        if (link.name == "board-air") link.resistance = {KelvinPerWatt{kelvin_per_watt}};
    }
}

BoardFitter::BoardFitter(Platform board, const Study& study)
    : board_{std::move(board)}, constants_{board_constants(study.priors)} {
    for (const Kernel& kernel : study.kernels) {
        if (!kernel.co_runs.empty()) costs_[kernel.name] = costs_of(kernel, study, board_, constants_);
    }
}

FittedPlatform BoardFitter::fit(const std::string& held_out) const {
    std::vector<double> sums(costs_.begin()->second.size());
    for (const auto& [kernel, costs] : costs_) {
        if (kernel == held_out) continue;
        for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += costs[k];
    }
    return posterior_means(board_, constants_, sums);
}

}  // namespace soctwin::optic
