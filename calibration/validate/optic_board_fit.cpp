#include "calibration/validate/optic_board_fit.hpp"

#include <algorithm>
#include <cmath>

#include "calibration/fit/least_squares.hpp"
#include "common/text/quantity_text.hpp"
#include "sim/runtime/estimate.hpp"

namespace soctwin::optic {
namespace {

/// OPTiC's own near-identical settings differ by about this much.
constexpr double co_run_noise = 0.03;
/// The two CPU-alone times are the only direct view of the cooling.
constexpr double single_run_noise = 0.005;
/// The paper maps the whole neighbourhood of SYRK's optimum, and it tells the GPU's heat from the cooling.
constexpr double studied_run_noise = 0.015;

void set_cooling(Platform& board, double kelvin_per_watt) {
    for (ThermalLink& link : board.thermal.network.links) {
        if (link.name == "board-air") link.resistance = {KelvinPerWatt{kelvin_per_watt}};
    }
}

void set_gpu_switching(Platform& board, double farads) {
    for (Device& device : board.devices) {
        if (device.kind == DeviceKind::gpu) device.power.capacitance = Farads{farads};
    }
}

void set_queueing(Platform& board, double queueing) { board.devices.back().dram.queueing = queueing; }

void set_page_walk(Platform& board, double seconds) {
    for (Device& device : board.devices) {
        if (device.kind == DeviceKind::gpu) device.memory.page_walk = Seconds{seconds};
    }
}

}  // namespace

BoardFit fit_constants(Platform board, const std::vector<Constant>& constants, std::size_t residual_count,
                       const std::function<void(const Platform&, std::vector<double>&)>& misfits,
                       FitSettings settings) {
    std::vector<Unknown> unknowns(constants.size());
    for (std::size_t i = 0; i < constants.size(); ++i) {
        unknowns[i] = {0, -2 * constants[i].spread, 2 * constants[i].spread, 0, constants[i].spread};
    }
    const auto set_all = [&](const std::vector<double>& logs) {
        for (std::size_t i = 0; i < logs.size(); ++i) constants[i].set(board, constants[i].prior * std::exp(logs[i]));
    };
    const auto residuals = [&](const std::vector<double>& logs, std::vector<double>& out) {
        set_all(logs);
        out.clear();
        misfits(board, out);
    };
    const Solution solution = least_squares(unknowns, residual_count, residuals, settings);
    set_all(solution.values);
    BoardFit fit{board, {}};
    for (std::size_t i = 0; i < constants.size(); ++i) {
        const Constant& constant = constants[i];
        const double value = constant.prior * std::exp(solution.values[i]);
        fit.keys.push_back({constant.key, format_quantity(value, constant.dimension, 3),
                            format_quantity(value * solution.errors[i], constant.dimension, 2)});
    }
    return fit;
}

BoardFit fit_board(const Platform& board, const std::vector<Kernel>& kernels) {
    std::vector<KernelTwin> twins;
    std::size_t count = 0;
    for (const Kernel& kernel : kernels) {
        if (kernel.co_runs.empty()) continue;
        twins.emplace_back(kernel, board);
        count += kernel.co_runs.size() + (kernel.name == "syrk" ? syrk::equally_slow_clocks.size() + 1 : 0);
    }
    const auto misfits = [&](const Platform& trial, std::vector<double>& out) {
        for (KernelTwin& twin : twins) {
            twin.refit_on(trial);
            for (const CoRun& run : twin.kernel().co_runs) {
                out.push_back(softened(std::log(twin.time(run) / run.time) / co_run_noise, 1));
            }
            if (twin.kernel().name != "syrk") continue;
            const CoRun& best = twin.kernel().co_runs[optimum];
            out.push_back(std::log(twin.time(best) / best.time) / studied_run_noise);
            for (const Hertz clock : syrk::equally_slow_clocks) {
                out.push_back(std::log(twin.time(clock, 1.0) / syrk::time_at_those_clocks) / single_run_noise);
            }
        }
    };
    // The priors: a small board in still air, the GPU of another lab's runs, and a plain queue.
    const Platform soc = load_platform("exynos5422");
    const Farads gpu_switching = soc.devices[device_index(soc, "gpu")].power.capacitance;
    const std::vector<Constant> constants{
        {"thermal.links.board-air.resistance", Dimension::thermal_resistance, 5, 0.5, set_cooling},
        {"devices.gpu.power.capacitance", Dimension::capacitance, gpu_switching.value(), 0.4, set_gpu_switching},
        {"devices.dram.queueing", Dimension::number, 1, 1, set_queueing}};
    // Throttling makes times rough on a small scale, hence the long step.
    return fit_constants(board, constants, count, misfits, {0, 0.05, 10});
}

BoardFit fit_page_walk(const Platform& board) {
    std::vector<std::pair<Scenario, Seconds>> runs;
    for (const Kernel& kernel : kernels()) {
        runs.emplace_back(KernelTwin{kernel, board}.scenario(megahertz(2000), 0.0), kernel.gpu_alone);
        // Factors of 1, which unlike none at all bring in nothing else.
        runs.back().first.workload.corrections[board.runtime.setup] = {{"gpu", {}}};
    }
    const auto misfits = [&](const Platform& trial, std::vector<double>& out) {
        constexpr double model_noise = 0.3;
        for (auto& [scenario, measured] : runs) {
            scenario.platform = trial;
            out.push_back(std::log(estimate(Program{scenario}, scenario.split.shares).time / measured) / model_noise);
        }
    };
    return fit_constants(board, {{"devices.gpu.memory.page_walk", Dimension::time, 1e-6, 2, set_page_walk}},
                         runs.size(), misfits, {1});
}

}  // namespace soctwin::optic
