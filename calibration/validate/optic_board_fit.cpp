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
constexpr double single_run_noise = 0.01;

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

/// A point of the grid gives each constant's distance from its prior, in spreads.
std::vector<std::vector<double>> grid_of(const std::vector<Constant>& constants) {
    std::vector<std::vector<double>> grid{{}};
    for (const Constant& constant : constants) {
        std::vector<std::vector<double>> wider;
        for (std::size_t i = 0; i < grid.size() * constant.points; ++i) {
            wider.push_back(grid[i / constant.points]);
            const double along = static_cast<double>(i % constant.points) / static_cast<double>(constant.points - 1);
            const double value = constant.least * std::pow(constant.most / constant.least, along);
            wider.back().push_back(std::log(value / constant.prior) / constant.spread);
        }
        grid = std::move(wider);
    }
    return grid;
}

double value_at(const Constant& constant, double spreads) {
    return constant.prior * std::exp(spreads * constant.spread);
}

/// `misfits` returns each misfit over its noise.
template <typename Misfits>
std::vector<double> costs_on_grid(Platform board, const std::vector<Constant>& constants, Misfits misfits) {
    std::vector<double> costs;
    for (const std::vector<double>& point : grid_of(constants)) {
        for (std::size_t i = 0; i < point.size(); ++i) constants[i].set(board, value_at(constants[i], point[i]));
        double& cost = costs.emplace_back();
        for (const double misfit : misfits(board)) cost += misfit * misfit / 2;
    }
    return costs;
}

BoardFit with_posterior_means(BoardFit fit, const std::vector<Constant>& constants, std::vector<double> costs) {
    const std::vector<std::vector<double>> grid = grid_of(constants);
    for (std::size_t k = 0; k < grid.size(); ++k) {
        for (const double spreads : grid[k]) costs[k] += spreads * spreads / 2;
    }
    const double least_cost = *std::min_element(costs.begin(), costs.end());
    for (std::size_t i = 0; i < constants.size(); ++i) {
        std::array<double, 3> moments{};
        for (std::size_t k = 0; k < grid.size(); ++k) {
            for (std::size_t n = 0; n < moments.size(); ++n)
                moments.at(n) += std::exp(least_cost - costs[k]) * std::pow(grid[k][i], n);
        }
        const Constant& constant = constants[i];
        const double mean = moments[1] / moments[0];
        const double value = value_at(constant, mean);
        const double error = value * constant.spread * std::sqrt(std::abs(moments[2] / moments[0] - mean * mean));
        constant.set(fit.board, value);
        fit.keys.push_back({constant.key, format_quantity(value, constant.dimension, 3),
                            format_quantity(error, constant.dimension, 2)});
    }
    return fit;
}

/// The priors: a small board in still air, the GPU of another lab's runs, and a plain queue.
std::vector<Constant> board_constants() {
    const Platform soc = load_platform("exynos5422");
    const Farads gpu_switching = soc.devices[device_index(soc, "gpu")].power.capacitance;
    return {{"thermal.links.board-air.resistance", Dimension::thermal_resistance, 4, 0.25, set_cooling, 2.6, 5.4, 13},
            {"devices.gpu.power.capacitance", Dimension::capacitance, gpu_switching.value(), 0.4, set_gpu_switching,
             400e-12, 1500e-12, 7},
            {"devices.dram.queueing", Dimension::number, 1, 1, set_queueing, 0.7, 5.2, 5}};
}

std::vector<double> costs_of(const Kernel& kernel, const Platform& board, const std::vector<Constant>& constants) {
    // Only the cooling, which is the grid's outermost axis, bears on a device that runs alone.
    const std::size_t points_per_cooling = grid_of(constants).size() / constants.front().points;
    KernelTwin twin{kernel, board};
    std::vector<double> alone;
    std::size_t point = 0;
    return costs_on_grid(board, constants, [&](const Platform& trial) {
        twin.move_to(trial);
        if (point++ % points_per_cooling == 0) {
            twin.refit_on(trial);
            alone.clear();
            for (const Hertz clock : syrk::equally_slow_clocks) {
                if (kernel.name != "syrk") break;
                alone.push_back(std::log(twin.time(clock, 1.0) / syrk::time_at_those_clocks) / single_run_noise);
            }
        }
        std::vector<double> misfits = alone;
        for (const CoRun& run : kernel.co_runs) {
            misfits.push_back(softened(std::log(twin.time(run) / run.time) / co_run_noise, 1));
        }
        return misfits;
    });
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

BoardEvidence::BoardEvidence(Platform board) : board_{std::move(board)} {
    const std::vector<Constant> constants = board_constants();
    for (const Kernel& kernel : kernels()) {
        if (!kernel.co_runs.empty()) costs_[kernel.name] = costs_of(kernel, board_, constants);
    }
}

BoardFit BoardEvidence::fit(const std::string& held_out) const {
    std::vector<double> sums(costs_.begin()->second.size());
    for (const auto& [kernel, costs] : costs_) {
        for (std::size_t k = 0; k < sums.size() && kernel != held_out; ++k) sums[k] += costs[k];
    }
    return with_posterior_means({board_, {}}, board_constants(), sums);
}

BoardFit fit_page_walk(const Platform& board) {
    std::vector<std::pair<Scenario, Seconds>> runs;
    for (const Kernel& kernel : kernels()) {
        runs.emplace_back(KernelTwin{kernel, board}.scenario(megahertz(2000), 0.0), kernel.gpu_alone);
        // Factors of 1, which unlike none at all bring in nothing else.
        runs.back().first.workload.corrections[board.runtime.setup] = {{"gpu", {}}};
    }
    const auto misfits = [&](const Platform& trial) {
        constexpr double model_noise = 0.3;
        std::vector<double> all;
        for (auto& [scenario, measured] : runs) {
            scenario.platform = trial;
            all.push_back(softened(
                std::log(estimate(Program{scenario}, scenario.split.shares).time / measured) / model_noise, 1));
        }
        return all;
    };
    const std::vector<Constant> walk{
        {"devices.gpu.memory.page_walk", Dimension::time, 1e-6, 2, set_page_walk, 1e-8, 1e-4, 121}};
    return with_posterior_means({board, {}}, walk, costs_on_grid(board, walk, misfits));
}

}  // namespace soctwin::optic
