#include "calibration/validate/source_alone.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/quantile.hpp"
#include "common/text/strings.hpp"
#include "platform-models/memory/cache_model.hpp"
#include "sim/runtime/estimate.hpp"

namespace soctwin::optic {
namespace {

/// The fit leaves heat out, and takes this for the CPU's best clock.
constexpr Hertz sustained_clock = megahertz(1600);
constexpr double model_noise = 0.3;

struct Times {
    Seconds cpu;
    Seconds gpu;
};

void set_item_cycles(Platform& board, double cycles) {
    board.devices[device_index(board, "big")].uncorrected.item_cycles = cycles;
}

void set_loop_cycles(Platform& board, double cycles) {
    board.devices[device_index(board, "gpu")].uncorrected.loop_cycles = cycles;
}

void set_page_walk(Platform& board, double seconds) {
    board.devices[device_index(board, "gpu")].uncorrected.page_walk = Seconds{seconds};
}

KernelTwin uncorrected(const Kernel& kernel, Platform board) {
    board.runtime.setup = "none";
    board.runtime.inherited_setups.clear();
    return {kernel, board};
}

/// The longer of the arithmetic at the scalar peak, and of moving each array once at full bandwidth.
Seconds roofline(const Scenario& scenario, const std::string& name) {
    const Platform& board = scenario.platform;
    const Device& device = board.devices[device_index(board, name)];
    const double per_cycle = device.kind == DeviceKind::cpu
                                 ? device.cpu.scalar_flops_per_cycle
                                 : device.gpu.scalar_flops_per_cycle * device.gpu.arithmetic_pipes;
    const Hertz clock = board.clocks[device.clock].points[scenario.conditions.requested_points[device.clock]].frequency;
    Seconds time;
    for (const Launch& launch : scenario.workload.launches) {
        const double flops = launch.demand->flops * static_cast<double>(launch.range.items());
        const Cache endless{Bytes{1e18}};
        const Bytes moved = estimate_misses(*launch.demand, launch.range, endless, {}).traffic *
                            static_cast<double>(launch.range.groups());
        time += std::max(flops / (per_cycle * static_cast<double>(device.cores) * clock),
                         moved / board.memory().dram.bandwidth);
    }
    return time * static_cast<double>(scenario.workload.iterations);
}

double median_error(const std::vector<Kernel>& kernels, const std::vector<Times>& predicted) {
    std::vector<double> errors;
    for (std::size_t i = 0; i < kernels.size(); ++i) {
        errors.push_back(std::abs(predicted[i].cpu / kernels[i].cpu_alone - 1));
        errors.push_back(std::abs(predicted[i].gpu / kernels[i].gpu_alone - 1));
    }
    return median(errors);
}

std::vector<std::string> wrong_choices(const std::vector<Kernel>& kernels, const std::vector<Times>& predicted) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < kernels.size(); ++i) {
        if ((predicted[i].cpu < predicted[i].gpu) != (kernels[i].cpu_alone < kernels[i].gpu_alone))
            names.push_back(kernels[i].name);
    }
    return names;
}

std::vector<Figure> compute(const Subject& subject) {
    const Platform board = subject.platform(board_name);
    const std::vector<Kernel> all = kernels();
    std::vector<Times> twin;
    std::vector<Times> roof;
    std::vector<std::string> by_kernel;
    for (std::size_t held_out = 0; held_out < all.size(); ++held_out) {
        const Kernel& kernel = all[held_out];
        std::vector<Kernel> others = all;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(held_out));
        const KernelTwin unseen = uncorrected(kernel, fit_uncorrected(board, others).board);
        twin.push_back({unseen.best_cpu_alone().time, unseen.gpu_alone()});
        const Scenario scenario = unseen.scenario(sustained_clock, std::nullopt);
        roof.push_back({roofline(scenario, "big"), roofline(scenario, "gpu")});
        by_kernel.push_back(fmt::format("{} {:+.0f} {:+.0f}", kernel.name,
                                        100 * (twin.back().cpu / kernel.cpu_alone - 1),
                                        100 * (twin.back().gpu / kernel.gpu_alone - 1)));
    }
    const auto share_wrong = [&](const std::vector<Times>& times) {
        return static_cast<double>(wrong_choices(all, times).size()) / static_cast<double>(all.size());
    };
    return {{median_error(all, twin), median_error(all, roof),
             "the errors in % on the CPU and the GPU: " + join(by_kernel)},
            {share_wrong(twin), share_wrong(roof), "wrong for: " + join(wrong_choices(all, twin))}};
}

}  // namespace

BoardFit fit_uncorrected(const Platform& board, const std::vector<Kernel>& kernels) {
    std::vector<std::pair<Scenario, Seconds>> runs;
    for (const Kernel& kernel : kernels) {
        const KernelTwin twin = uncorrected(kernel, board);
        runs.emplace_back(twin.scenario(sustained_clock, 1.0), kernel.cpu_alone);
        runs.emplace_back(twin.scenario(sustained_clock, 0.0), kernel.gpu_alone);
    }
    const auto misfits = [&](const Platform& trial, std::vector<double>& out) {
        for (auto& [scenario, measured] : runs) {
            scenario.platform.devices = trial.devices;
            const Seconds time = estimate(Program{scenario}, scenario.split.shares).time;
            out.push_back(softened(std::log(time / measured) / model_noise, 1));
        }
    };
    return fit_constants(board,
                         {{"devices.big.uncorrected.item_cycles", Dimension::number, 10, 2, set_item_cycles},
                          {"devices.gpu.uncorrected.loop_cycles", Dimension::number, 1, 2, set_loop_cycles},
                          {"devices.gpu.uncorrected.page_walk", Dimension::time, 1e-6, 2, set_page_walk}},
                         runs.size(), misfits, {});
}

CheckGroup source_alone_checks() {
    const std::string baseline = "a roofline of the scalar peak and the DRAM bandwidth";
    return {{{"source/time",
              "Predicted. Median error on OPTiC's 24 single-device times, from profiled demand with no factor for the "
              "kernel; three device constants are fitted without it. The model's form was chosen with all 12 in view",
              Check::Unit::fraction, 0.35, baseline},
             {"source/faster-device", "Predicted. The share of those 12 kernels whose faster device is named wrongly",
              Check::Unit::fraction, 2.0 / 12, baseline}},
            {},
            compute};
}

}  // namespace soctwin::optic
