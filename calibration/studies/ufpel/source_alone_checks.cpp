#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calibration/studies/boards.hpp"
#include "calibration/studies/data_sets.hpp"
#include "calibration/studies/ufpel/checks.hpp"
#include "calibration/studies/ufpel/timing_fit.hpp"
#include "common/quantile.hpp"
#include "common/text/strings.hpp"
#include "platform-models/memory/cache_model.hpp"

namespace soctwin::ufpel {
namespace {

using optic::Kernel;

struct Times {
    Seconds cpu;
    Seconds gpu;
};

double scalar_flops_per_cycle(const Device& device) {
    if (const auto* cpu = std::get_if<Cpu>(&device.model)) return cpu->core.scalar_flops_per_cycle;
    const auto& core = std::get<TripipeCore>(std::get<Gpu>(device.model).core);
    return core.scalar_flops_per_cycle * core.arithmetic_pipes;
}

/// The longer of the arithmetic at the scalar peak, and of moving each array once at full bandwidth.
Seconds roofline(const Scenario& scenario, const std::string& name) {
    const Platform& board = scenario.platform;
    const DeviceId id = device_named(board, name);
    const Device& device = board.devices[id];
    const double per_cycle = scalar_flops_per_cycle(device);
    const Hertz clock = scenario.requested_frequency(id);
    // A cache that holds everything misses each line just once.
    const Cache unlimited_cache{Bytes{1e18}};
    Seconds time;
    for (const Launch& launch : scenario.workload.launches) {
        const double flops = launch.demand->flops * static_cast<double>(launch.range.items());
        const Bytes moved = estimate_misses(*launch.demand, launch.range, unlimited_cache, {}).traffic *
                            static_cast<double>(launch.range.groups());
        time += std::max(flops / (per_cycle * static_cast<double>(device.cores) * clock),
                         moved / board.devices[board.main_memory()].dram().bandwidth);
    }
    return time * static_cast<double>(scenario.workload.iterations);
}

std::vector<double> ratios_of(const std::vector<Kernel>& kernels, const std::vector<Times>& predicted) {
    std::vector<double> ratios;
    for (std::size_t i = 0; i < kernels.size(); ++i) {
        ratios.push_back(predicted[i].cpu / kernels[i].cpu_alone);
        ratios.push_back(predicted[i].gpu / kernels[i].gpu_alone);
    }
    return ratios;
}

double median_error(std::vector<double> ratios) {
    for (double& ratio : ratios) ratio = std::abs(ratio - 1);
    return median(ratios);
}

/// By how much the larger of a predicted and a measured time exceeds the smaller, at worst.
double worst_excess(std::vector<double> ratios) {
    for (double& ratio : ratios) ratio = std::max(ratio, 1 / ratio) - 1;
    return largest_size(ratios);
}

/// The kernels for which the prediction names the wrong device as the faster one.
std::vector<std::string> wrong_choices(const std::vector<Kernel>& kernels, const std::vector<Times>& predicted) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < kernels.size(); ++i) {
        if ((predicted[i].cpu < predicted[i].gpu) != (kernels[i].cpu_alone < kernels[i].gpu_alone))
            names.push_back(kernels[i].name);
    }
    return names;
}

std::vector<Figure> source_alone_figures(const Subject& subject) {
    const Platform board = subject.platform(boards::xu3_fanless);
    const std::vector<Kernel> all = optic::load_study().kernels;
    const TimingFitter fitter{board, *subject.data};
    std::vector<Times> twin;
    std::vector<Times> roof;
    std::vector<std::string> by_kernel;
    Predictions times{"s", {}};
    for (const Kernel& kernel : all) {
        const optic::KernelTwin unseen = uncorrected_twin(kernel, fitter.fit(kernel.name).board);
        twin.push_back({unseen.best_cpu_alone().time, unseen.gpu_alone()});
        times.points.push_back({kernel.name + " on the CPU", kernel.cpu_alone.value(), twin.back().cpu.value()});
        times.points.push_back({kernel.name + " on the GPU", kernel.gpu_alone.value(), twin.back().gpu.value()});
        const Scenario scenario = unseen.scenario(optic::sustained_clock, std::nullopt);
        roof.push_back({roofline(scenario, "big"), roofline(scenario, "gpu")});
        by_kernel.push_back(fmt::format("{} {:+.0f} {:+.0f}", kernel.name,
                                        100 * (twin.back().cpu / kernel.cpu_alone - 1),
                                        100 * (twin.back().gpu / kernel.gpu_alone - 1)));
    }
    const auto share_wrong = [&](const std::vector<Times>& predicted) {
        return static_cast<double>(wrong_choices(all, predicted).size()) / static_cast<double>(all.size());
    };
    return {{median_error(ratios_of(all, twin)), median_error(ratios_of(all, roof)),
             "the errors in % on the CPU and the GPU: " + join(by_kernel), times},
            {worst_excess(ratios_of(all, twin)), worst_excess(ratios_of(all, roof))},
            {share_wrong(twin), share_wrong(roof), "wrong for: " + join(wrong_choices(all, twin))}};
}

}  // namespace

CheckGroup source_alone_checks() {
    const std::string baseline = "a roofline of the scalar peak and the DRAM bandwidth";
    return {{{"source/time",
              "Predicted. Median error on OPTiC's 24 single-device times, from profiled demand with no factor for the "
              "kernel; the devices' timing constants are fitted without it. The model's form was chosen with all 12 in "
              "view",
              Check::Unit::fraction, 0.22, baseline},
             with_missed_target(
                 {"source/worst",
                  "Predicted. The most by which the larger of such a time and its prediction exceeds the smaller",
                  Check::Unit::fraction, 1.5, baseline}),
             {"source/faster-device", "Predicted. The share of those 12 kernels whose faster device is named wrongly",
              Check::Unit::fraction, std::nullopt, baseline}},
            {load_data_set(data_sets::mali_sweep)},
            source_alone_figures};
}

}  // namespace soctwin::ufpel
