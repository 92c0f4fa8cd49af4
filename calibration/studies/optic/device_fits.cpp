#include "calibration/studies/optic/device_fits.hpp"

#include <cmath>

#include "calibration/studies/boards.hpp"
#include "calibration/studies/fitting/grid_posterior.hpp"
#include "calibration/studies/fitting/posterior_mode.hpp"
#include "sim/runtime/estimate.hpp"

namespace soctwin::optic {
namespace {

/// Without a kernel's own factors, the model's times are off by about this share.
constexpr double model_noise = 0.3;
/// A time that is off by more than this many times that noise counts as an outlier.
constexpr double outlier_beyond = 1;

void set_item_cycles(Platform& board, double cycles) {
    board.devices[device_named(board, "big")].processor().uncorrected.item_cycles = cycles;
}

void set_loop_cycles(Platform& board, double cycles) {
    board.devices[device_named(board, "gpu")].processor().uncorrected.loop_cycles = cycles;
}

void set_uncorrected_page_walk(Platform& board, double seconds) {
    board.devices[device_named(board, "gpu")].processor().uncorrected.page_walk = Seconds{seconds};
}

void set_page_walk(Platform& board, double seconds) {
    for (Device& device : board.devices) {
        if (device.kind() == DeviceKind::gpu) device.processor().memory.page_walk = Seconds{seconds};
    }
}

struct MeasuredRun {
    Scenario scenario;
    Seconds time;
};

/// Moves the runs to the trial's devices, and compares their estimated times with the measured ones.
std::vector<double> residuals_on(const Platform& trial, std::vector<MeasuredRun>& runs) {
    std::vector<double> residuals;
    for (MeasuredRun& run : runs) {
        run.scenario.platform.devices = trial.devices;
        const Seconds time = estimate(Program{run.scenario}, run.scenario.split.shares).time;
        residuals.push_back(softened(std::log(time / run.time) / model_noise, outlier_beyond));
    }
    return residuals;
}

}  // namespace

KernelTwin uncorrected_twin(const Kernel& kernel, Platform board) {
    board.runtime.setup = "none";
    board.runtime.inherited_setups.clear();
    return {kernel, board};
}

FittedPlatform fit_uncorrected(const Platform& board, const std::vector<Kernel>& kernels, const Priors& priors) {
    std::vector<MeasuredRun> runs;
    for (const Kernel& kernel : kernels) {
        const KernelTwin twin = uncorrected_twin(kernel, board);
        runs.push_back({twin.scenario(sustained_clock, cpu_only), kernel.cpu_alone});
        runs.push_back({twin.scenario(sustained_clock, gpu_only), kernel.gpu_alone});
    }
    const std::vector<PlatformConstant> constants{
        {"devices.big.uncorrected.item_cycles", Dimension::number, priors.uncorrected_item_cycles, set_item_cycles},
        {"devices.gpu.uncorrected.loop_cycles", Dimension::number, priors.uncorrected_loop_cycles, set_loop_cycles},
        {"devices.gpu.uncorrected.page_walk", Dimension::time, priors.uncorrected_page_walk,
         set_uncorrected_page_walk}};
    return posterior_mode(board, constants, runs.size(),
                          [&](const Platform& trial) { return residuals_on(trial, runs); });
}

FittedPlatform fit_page_walk(const Platform& board, const Study& study) {
    std::vector<MeasuredRun> runs;
    for (const Kernel& kernel : study.kernels) {
        const KernelTwin twin{kernel, board};
        Scenario scenario = twin.scenario(twin.top_cpu_clock(), gpu_only);
        // A kernel with no factors at all would be timed with the devices' `uncorrected` constants instead.
        scenario.workload.corrections[board.runtime.setup] = {{"gpu", {}}};
        runs.push_back({std::move(scenario), kernel.gpu_alone});
    }
    const std::vector<PlatformConstant> constants{
        {"devices.gpu.memory.page_walk", Dimension::time, study.priors.page_walk, set_page_walk}};
    const auto residuals = [&](const Platform& trial) { return residuals_on(trial, runs); };
    return posterior_means(board, constants, costs_on_grid(board, constants, residuals));
}

}  // namespace soctwin::optic
