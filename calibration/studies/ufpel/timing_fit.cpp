#include "calibration/studies/ufpel/timing_fit.hpp"

#include "calibration/studies/boards.hpp"
#include "calibration/studies/fitting/posterior_mode.hpp"
#include "calibration/studies/optic/board_fit.hpp"
#include "sim/runtime/estimate.hpp"

namespace soctwin::ufpel {
namespace {

/// Without a kernel's own factors, the model's times are off by about this share.
constexpr double model_noise = 0.2;
/// The lab has about three runs of each program on each device. They share their error, so together they count as one.
constexpr double lab_noise = 1.7 * model_noise;
/// A time that is off by more than this many times that noise counts as an outlier.
constexpr double outlier_beyond = 1;

}  // namespace

optic::KernelTwin uncorrected_twin(const optic::Kernel& kernel, Platform board) {
    board.runtime.setup = "none";
    board.runtime.inherited_setups.clear();
    return {kernel, board};
}

TimingFitter::TimingFitter(Platform board, const std::filesystem::path& data)
    : board_{std::move(board)}, study_{load_study()} {
    // The board's own values come from OPTiC's times, which a fit that leaves a kernel out must not see.
    const optic::Priors priors = optic::load_study().priors;
    board_.devices[board_.main_memory()].dram().queueing = priors.dram_queueing.median;
    optic::set_cooling(board_, priors.cooling.median);
    std::vector<Run> lab = read_timed_runs(study_, data);
    // The tables have the Mali only at its top clock.
    const Hertz slowest = board_.clock_of(device_named(board_, "gpu")).points.front().frequency;
    for (const Run& run : read_metered_runs(study_, data)) {
        if (run.clock == slowest) lab.push_back(run);
    }
    for (const Run& run : lab)
        runs_.push_back({run.program, run.device, scenario_of(study_, run, board_), run.time, true});
    for (const optic::Kernel& kernel : optic::load_study().kernels) {
        const optic::KernelTwin twin = uncorrected_twin(kernel, board_);
        runs_.push_back({kernel.name, "big", twin.scenario(optic::sustained_clock, optic::cpu_only), kernel.cpu_alone});
        runs_.push_back({kernel.name, "gpu", twin.scenario(optic::sustained_clock, optic::gpu_only), kernel.gpu_alone});
    }
    // Costing the devices that do not run would take most of the fit's time.
    for (Timed& run : runs_) run.scenario.platform.processors = {device_named(board_, run.device)};
}

double TimingFitter::residual(Timed& run, const Platform& trial) const {
    Platform& platform = run.scenario.platform;
    platform.devices = trial.devices;
    if (run.is_of_lab) set_up_as_in_lab(study_, platform);
    const Seconds time = estimate(Program{run.scenario}, run.scenario.split.shares).time;
    return softened(std::log(time / run.time) / (run.is_of_lab ? lab_noise : model_noise), outlier_beyond);
}

FittedPlatform TimingFitter::fit(const std::string& held_out) const {
    FittedPlatform all{board_, {}};
    for (const auto& [device, constants] : study_.timing_constants) {
        std::vector<Timed> seen;
        for (const Timed& run : runs_) {
            if (run.device == device && !study_.is_left_out(run.program, held_out)) seen.push_back(run);
        }
        FittedPlatform own = posterior_mode(all.board, constants, seen.size(), [&](const Platform& trial) {
            std::vector<double> residuals;
            residuals.reserve(seen.size());
            for (Timed& run : seen) residuals.push_back(residual(run, trial));
            return residuals;
        });
        all.board = std::move(own.board);
        all.keys.insert(all.keys.end(), own.keys.begin(), own.keys.end());
    }
    return all;
}

}  // namespace soctwin::ufpel
