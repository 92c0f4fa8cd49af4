#include <fmt/core.h>

#include <cmath>

#include "calibration/studies/boards.hpp"
#include "calibration/studies/optic/checks.hpp"
#include "common/text/quantity_text.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin::optic {
namespace {

constexpr int time_digits = 4;
/// The paper shows the temperatures for this long.
constexpr Seconds plotted_time{5};

Figure time_figure(Seconds simulated, Seconds published) {
    const double error = simulated / published - 1;
    Figure figure{std::abs(error)};
    figure.note = fmt::format("{} against {}", to_text(simulated, time_digits), to_text(published));
    figure.signed_errors = {{"time", error}};
    return figure;
}

/// The furthest that the hottest core's reading strays from the trip once it has reached it.
Figure holding_figure(const Trace& trace, Seconds from, Seconds until, Celsius trip) {
    std::vector<double> hottest;
    for (const Channel& channel : trace.channels) {
        if (channel.kind != ChannelKind::temperature || channel.name == "gpu") continue;
        hottest.resize(channel.value.size(), 0.0);
        for (std::size_t i = 0; i < hottest.size(); ++i) hottest[i] = std::max(hottest[i], channel.value[i]);
    }
    const std::vector<double>& times_s = trace.channels.front().time_s;
    std::vector<double> offsets;
    for (std::size_t i = 0; i < hottest.size(); ++i) {
        if (times_s[i] >= from.value() && times_s[i] <= until.value()) offsets.push_back(hottest[i] - trip.value());
    }
    if (offsets.empty()) throw RunError{"SYRK at 2000 MHz never reaches the trip"};
    Figure figure{largest_size(offsets)};
    figure.note = fmt::format("{:.2f} K on average", mean_size(offsets));
    return figure;
}

Figure gpu_sensor_figure(Celsius peak, Celsius published) {
    const double error_k = (peak - published).value();
    Figure figure{std::abs(error_k)};
    figure.note = "it peaks at " + to_text(peak);
    figure.signed_errors = {{"gpu", error_k}};
    return figure;
}

void add_heat_figures(const KernelTwin& twin, const SyrkFacts& syrk, std::vector<Figure>& figures) {
    const CoRun& run = twin.kernel().co_runs.at(top_clock);
    Trace trace;
    TraceCollector sink{trace};
    const Result result = simulate(twin.scenario(run.cpu_clock, run.cpu_share), &sink);
    const Seconds time_to_trip{result.first_throttle_s.value_or(result.elapsed_s())};
    figures.push_back({time_to_trip.value()});
    figures.push_back(holding_figure(trace, time_to_trip, plotted_time, syrk.trip));
    figures.push_back(gpu_sensor_figure(Celsius{result.sensors.at("gpu").peak_c}, syrk.gpu_sensor));
}

void add_cpu_alone_figures(const KernelTwin& twin, const SyrkFacts& syrk, std::vector<Figure>& figures) {
    const Seconds low = twin.time(syrk.low_clock, cpu_only);
    const Seconds high = twin.time(syrk.high_clock, cpu_only);
    figures.push_back(time_figure(low, syrk.time_at_both_clocks));
    figures.push_back(time_figure(high, syrk.time_at_both_clocks));
    const CoRun best = twin.best_cpu_alone();
    const bool lies_between = best.cpu_clock > syrk.low_clock && best.cpu_clock < syrk.high_clock;
    Figure best_clock{lies_between ? best.time / std::min(low, high) : 1};
    best_clock.note = fmt::format("{} at {}", to_text(best.time, time_digits), to_text(best.cpu_clock));
    figures.push_back(best_clock);
}

void add_split_figures(const KernelTwin& twin, const SyrkFacts& syrk, std::vector<Figure>& figures) {
    const CoRun& best = twin.kernel().co_runs.at(optimum);
    const Hertz top = twin.kernel().co_runs.at(top_clock).cpu_clock;
    const Seconds at_optimum = twin.time(best);
    const Seconds at_top = twin.time(top, best.cpu_share);
    figures.push_back(time_figure(at_optimum, best.time));
    Figure over_top{at_optimum / at_top};
    over_top.note = fmt::format("{} at {}", to_text(at_top, time_digits), to_text(top));
    figures.push_back(over_top);
    figures.push_back(time_figure(twin.time(top, std::nullopt), syrk.best_split_at_top_clock));
}

std::vector<Figure> published_figures(const Subject& subject) {
    const Study study = load_study();
    const Platform board = subject.platform(boards::xu3_fanless);
    std::vector<double> alone;
    std::vector<double> together;
    std::vector<Figure> of_syrk;
    for (const Kernel& kernel : study.kernels) {
        const KernelTwin twin{kernel, board};
        alone.push_back(twin.best_cpu_alone().time / kernel.cpu_alone - 1);
        alone.push_back(twin.gpu_alone() / kernel.gpu_alone - 1);
        for (const CoRun& run : kernel.co_runs) together.push_back(twin.time(run) / run.time - 1);
        if (kernel.name != "syrk") continue;
        add_heat_figures(twin, study.syrk, of_syrk);
        add_cpu_alone_figures(twin, study.syrk, of_syrk);
        add_split_figures(twin, study.syrk, of_syrk);
    }
    std::vector<Figure> figures{{largest_size(alone)}, {mean_size(together)}};
    figures.insert(figures.end(), of_syrk.begin(), of_syrk.end());
    return figures;
}

}  // namespace

CheckGroup published_checks() {
    using Unit = Check::Unit;
    const std::string shipped = "The shipped files, not held out. ";
    return {{{"published/single-device", "Fitted. Largest error on the 24 single-device times of OPTiC's Table IV",
              Unit::fraction, 0.03},
             {"published/coexecution", "Fitted. Mean error of the shipped files on OPTiC's 24 co-runs", Unit::fraction},
             {"published/syrk-time-to-trip",
              shipped + "When SYRK at 2000/600 MHz first reads 75 C; published: within 1 s", Unit::seconds, 1},
             {"published/syrk-holds-trip",
              shipped + "The hottest core's largest distance from 75 C in the rest of the first 5 s; published: 1 K",
              Unit::kelvin, 1},
             with_missed_target({"published/syrk-gpu-sensor",
                                 shipped + "The GPU sensor's peak against the published 67 C, to the sensor's step",
                                 Unit::kelvin, 1}),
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
            published_figures};
}

}  // namespace soctwin::optic
