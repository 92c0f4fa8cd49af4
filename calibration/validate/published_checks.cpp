#include <fmt/core.h>

#include <cmath>

#include "calibration/validate/coexecution_checks.hpp"
#include "calibration/validate/optic_twin.hpp"
#include "common/text/quantity_text.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin {
namespace {

using optic::KernelTwin;
namespace syrk = optic::syrk;

constexpr Hertz top_cpu_clock = megahertz(2000);

Figure against(Seconds simulated, Seconds published) {
    return {std::abs(simulated / published - 1),
            {},
            fmt::format("{} against {}", to_text(simulated, 4), to_text(published)),
            {},
            {{"time", simulated / published - 1}}};
}

/// How far the hottest core's reading strays from the trip once it has reached it, on average.
Figure holding_figure(const Trace& trace, Seconds from) {
    std::vector<double> hottest;
    for (const Channel& channel : trace.channels) {
        if (channel.kind != ChannelKind::temperature || channel.name == "gpu") continue;
        hottest.resize(channel.value.size(), 0.0);
        for (std::size_t i = 0; i < hottest.size(); ++i) hottest[i] = std::max(hottest[i], channel.value[i]);
    }
    Seconds until;
    for (const Span& span : trace.spans) {
        // Afterwards the CPU waits for the GPU and cools.
        if (span.device == "big") until = std::max(until, span.end);
    }
    const std::vector<double>& times_s = trace.channels.front().time_s;
    std::vector<double> offsets;
    for (std::size_t i = 0; i < hottest.size(); ++i) {
        if (times_s[i] >= from.value() && times_s[i] <= until.value())
            offsets.push_back(hottest[i] - syrk::trip.value());
    }
    if (offsets.empty()) throw RunError{"SYRK at 2000 MHz never reaches the trip"};
    return {largest_size(offsets), {}, fmt::format("{:.2f} K on average", mean_size(offsets))};
}

std::vector<Figure> heat_figures(const KernelTwin& twin) {
    Trace trace;
    TraceCollector sink{trace};
    const Result result =
        simulate(twin.scenario(top_cpu_clock, twin.kernel().co_runs[optic::top_clock].cpu_share), &sink);
    const Seconds first = result.first_throttle.value_or(result.time);
    const Celsius gpu = result.sensor("gpu").peak;
    return {{first.value()},
            holding_figure(trace, first),
            {std::abs((gpu - syrk::gpu_sensor).value()),
             {},
             "it peaks at " + to_text(gpu),
             {},
             {{"gpu", (gpu - syrk::gpu_sensor).value()}}}};
}

std::vector<Figure> syrk_figures(const KernelTwin& twin) {
    std::vector<Figure> figures = heat_figures(twin);
    const auto [low_clock, high_clock] = syrk::equally_slow_clocks;
    const Seconds low = twin.time(low_clock, 1.0);
    const Seconds high = twin.time(high_clock, 1.0);
    const optic::CoRun best = twin.best_cpu_alone();
    const bool lies_between = best.cpu_clock > low_clock && best.cpu_clock < high_clock;
    const optic::CoRun optimum = twin.kernel().co_runs[optic::optimum];
    const Seconds at_optimum = twin.time(optimum);
    const Seconds at_top = twin.time(top_cpu_clock, optimum.cpu_share);
    figures.insert(figures.end(), {against(low, syrk::time_at_those_clocks),
                                   against(high, syrk::time_at_those_clocks),
                                   {lies_between ? best.time / std::min(low, high) : 1,
                                    {},
                                    fmt::format("{} at {}", to_text(best.time, 4), to_text(best.cpu_clock))},
                                   against(at_optimum, optimum.time),
                                   {at_optimum / at_top, {}, to_text(at_top, 4) + " at 2000 MHz"},
                                   against(twin.time(top_cpu_clock, std::nullopt), syrk::best_split_at_top_clock)});
    return figures;
}

std::vector<Figure> compute(const Subject& subject) {
    const Platform board = subject.platform(optic::board_name);
    std::vector<double> alone;
    std::vector<double> together;
    std::vector<Figure> of_syrk;
    for (const optic::Kernel& kernel : optic::kernels()) {
        const KernelTwin twin{kernel, board};
        alone.push_back(twin.best_cpu_alone().time / kernel.cpu_alone - 1);
        alone.push_back(twin.gpu_alone() / kernel.gpu_alone - 1);
        for (const optic::CoRun& run : kernel.co_runs) together.push_back(twin.time(run) / run.time - 1);
        if (kernel.name == "syrk") of_syrk = syrk_figures(twin);
    }
    of_syrk.insert(of_syrk.begin(), {{largest_size(alone)}, {mean_size(together)}});
    return of_syrk;
}

}  // namespace

CheckGroup published_checks() {
    using Unit = Check::Unit;
    const std::string shipped = "The shipped files, not held out. ";
    return {{{"published/single-device", "Fitted. Largest error on the 24 single-device times of OPTiC's Table IV",
              Unit::fraction, 0.03},
             {"published/coexecution", "Fitted. Mean error of the shipped files on OPTiC's 24 co-runs", Unit::fraction,
              0.065},
             {"published/syrk-time-to-trip",
              shipped + "When SYRK at 2000/600 MHz first reads 75 C; published: within 1 s", Unit::seconds, 1.2},
             {"published/syrk-holds-trip",
              shipped + "The hottest core's largest distance from 75 C after that; published: 1 K", Unit::kelvin, 2},
             {"published/syrk-gpu-sensor",
              shipped + "The GPU sensor's peak against the published 67 C; it must stay under 75 C", Unit::kelvin, 7},
             {"published/syrk-cpu-1400", "Fitted. SYRK on the CPU alone at 1400 MHz", Unit::fraction, 0.05},
             {"published/syrk-cpu-1900", "Fitted. SYRK on the CPU alone at 1900 MHz", Unit::fraction, 0.05},
             {"published/syrk-best-clock",
              "Fitted. The best clock's time over the shorter of those two; 100 % unless it lies between them",
              Unit::fraction, 0.95},
             {"published/syrk-split-1500", "Fitted. SYRK with 63.67 % on the CPU at 1500 MHz", Unit::fraction, 0.06},
             {"published/syrk-1500-over-2000", shipped + "That time over the same split's at 2000 MHz", Unit::fraction,
              0.99},
             {"published/syrk-best-split-2000", shipped + "SYRK's balanced split at 2000 MHz", Unit::fraction, 0.08}},
            {},
            compute};
}

}  // namespace soctwin
