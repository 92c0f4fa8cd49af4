#include "calibration/studies/odroid/blackscholes.hpp"

#include <fmt/core.h>

#include <array>

#include "calibration/compare/drives.hpp"
#include "calibration/compare/recorded_load.hpp"
#include "calibration/compare/rms_error.hpp"
#include "calibration/studies/boards.hpp"
#include "calibration/studies/fitting/held_out.hpp"
#include "calibration/studies/odroid/fits.hpp"
#include "common/scenario_document.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin::odroid {
namespace {

constexpr std::array phase_names{"read", "price", "write"};
constexpr std::size_t phase_count = phase_names.size();
constexpr std::size_t pricing = 1;
/// Steps on each side over which the load is smoothed, since a thread that moves is missed for a sample.
constexpr std::size_t smoothing = 5;
/// Between one busy core and four, and between the shell's load and that of one thread at the top clock.
constexpr double pricing_cores = 2.5;
constexpr Hertz serial_load = megahertz(1200);

/// One log's run of the program.
struct Run {
    const Trace* trace;
    Timeline line;
    /// One log begins as the pricing does.
    std::size_t first_phase = 0;
    /// The step at which each phase starts, and that at which the last ends.
    std::array<std::size_t, phase_count + 1> bounds = {};
    /// Those of one thread.
    std::array<double, phase_count> cycles = {};
    /// Each A15's mean utilization in the phases of one thread.
    Series serial_use = {};

    double start_s(std::size_t phase) const { return line.time_s[bounds.at(phase)]; }
    double time_from_s(std::size_t phase) const { return start_s(phase_count) - start_s(phase); }
};

Run find_run(const Platform& platform, const Trace& trace) {
    Run run{&trace, make_timeline(platform, trace)};
    const ClockId clock = platform.devices[device_named(platform, "big")].clock;
    const RailTimeline& rail = run.line.rails[clock];
    const std::size_t last = run.line.steps() - 1;
    const auto frequency = [&](std::size_t step) { return platform.clocks[clock].points[rail.point[step]].frequency; };
    const auto busy_cores = [&](std::size_t step) {
        const auto at = [&](std::size_t index) { return rail.busy_cores.begin() + static_cast<std::ptrdiff_t>(index); };
        return mean_of({at(step - std::min(step, smoothing)), at(std::min(step + smoothing, last) + 1)});
    };
    const auto is_running = [&](std::size_t step) { return busy_cores(step) * frequency(step) > serial_load; };
    auto& [reads, prices, writes, ends] = run.bounds;
    const std::vector<bool> is_sustained = sustained_load(run.line, device_named(platform, "big"));
    while (prices < last && !(is_sustained[prices] && busy_cores(prices) > pricing_cores)) ++prices;
    for (writes = prices; writes < last && busy_cores(writes) > pricing_cores;) ++writes;
    for (reads = prices; reads > 0 && is_running(reads - 1);) --reads;
    for (ends = writes; ends < last && is_running(ends);) ++ends;
    if (reads == 0) run.first_phase = pricing;
    for (std::size_t phase = 0; phase < phase_count; ++phase) {
        for (std::size_t step = run.bounds.at(phase) + 1; step <= run.bounds.at(phase + 1); ++step)
            run.cycles.at(phase) += frequency(step) * Seconds{run.line.time_s[step] - run.line.time_s[step - 1]};
    }
    for (Series use : run.line.utilization[device_named(platform, "big")]) {
        const auto at = [&](std::size_t step) { return use.begin() + static_cast<std::ptrdiff_t>(step); };
        use.erase(at(ends), use.end());
        use.erase(at(prices), at(writes));
        run.serial_use.push_back(mean_of({at(reads), use.end()}));
    }
    return run;
}

template <typename Of>
double mean_over(const std::vector<Run>& runs, std::size_t phase, const Of& value_of) {
    Series values;
    for (const Run& run : runs) {
        if (run.first_phase <= phase) values.push_back(value_of(run));
    }
    return mean_of(values);
}

std::string usual_serial_core(const std::vector<Run>& runs) {
    Series use;
    for (std::size_t core = 0; core < runs.front().serial_use.size(); ++core)
        use.push_back(mean_over(runs, pricing, [&](const Run& run) { return run.serial_use[core]; }));
    return fmt::format("big{}", std::max_element(use.begin(), use.end()) - use.begin());
}

/// The last program only keeps the twin's sensors going, in case it ends sooner than the board did.
Scenario scenario_of(const yaml::Node& board, const std::vector<Run>& others, std::size_t first_phase,
                     SerialCore serial) {
    const double activity =
        yaml::Value{*yaml::find_path(board, "calibration.load_activity.big")}.number(yaml::positive);
    std::string text =
        fmt::format("frequency: {{little: 200 MHz, big: {}}}\nworkload:\n  programs:\n", to_text(xu4_top_clock));
    std::string earlier;
    for (std::size_t phase = first_phase; phase < phase_count; ++phase) {
        const bool is_pinned = phase != pricing && serial == SerialCore::usual;
        text += fmt::format(
            "    {}: {{after: [{}], threads: {}, cpus: [{}], phases: [{{cycles: {}, activity: {}}}]}}\n",
            phase_names.at(phase), earlier, phase == pricing ? 4 : 1, is_pinned ? usual_serial_core(others) : "big",
            mean_over(others, phase, [&](const Run& run) { return run.cycles.at(phase); }), activity);
        earlier = phase_names.at(phase);
    }
    yaml::Node document = yaml::parse(text + "    idle: {after: write, phases: [{sleep: 60 s}]}\n", "blackscholes");
    document.put("platform", board);
    const yaml::Node resolved = resolve_scenario_document(std::move(document));
    return read_scenario(yaml::Value{resolved});
}

/// By sensor, at those times from `start_s`.
std::vector<Series> readings_of(const Platform& platform, const Trace& trace, double start_s, Series time_s) {
    for (double& time : time_s) time += start_s;
    std::vector<Series> readings;
    for (const Sensor& sensor : platform.thermal.sensors)
        readings.push_back(held_at(*trace.find(ChannelKind::temperature, sensor.name), time_s));
    return readings;
}

Series hottest_of(const std::vector<Series>& readings) {
    Series hottest = readings.front();
    for (const Series& each : readings)
        std::transform(each.begin(), each.end(), hottest.begin(), hottest.begin(),
                       [](double a, double b) { return std::max(a, b); });
    return hottest;
}

ProgramErrors errors_of(const std::vector<Series>& predicted, const std::vector<Series>& measured, double time_ratio) {
    Series by_sensor;
    for (std::size_t i = 0; i < measured.size(); ++i) by_sensor.push_back(rms_error(predicted[i], measured[i]));
    return {mean_of(by_sensor), rms_error(hottest_of(predicted), hottest_of(measured)), time_ratio - 1};
}

}  // namespace

ProgramScore predict_blackscholes(const std::vector<BoardLog>& logs, std::size_t held_out, const yaml::Node& board,
                                  SerialCore serial) {
    const Platform platform = read_platform(yaml::Value{board});
    std::vector<Run> runs;
    for (const BoardLog& log : logs) runs.push_back(find_run(platform, log.trace));
    const Run& run = runs[held_out];
    const std::vector<Run> others = all_but(runs, held_out);
    const std::size_t first = run.first_phase;
    const double start_s = run.start_s(first);

    Scenario scenario = scenario_of(board, others, first, serial);
    const CompareOptions options = xu4_compare_options();
    ReplayedLog replayed{*run.trace, logs[held_out].name, platform, run.line, options};
    apply_activity(platform, board, std::nullopt, replayed.line);
    start_as_measured(replayed, std::max(Seconds{start_s}, Seconds{run.line.time_s.front()} + start_window), scenario);
    Trace simulated;
    TraceCollector collector{simulated};
    const Result result = simulate(scenario, &collector);
    if (!result.is_finished()) throw RunError{logs[held_out].name + ": " + result.limit};

    Series time_s;
    for (std::size_t step = run.bounds.at(first); step <= run.bounds.back(); ++step)
        time_s.push_back(run.line.time_s[step] - start_s);
    const std::vector<Series> measured = readings_of(platform, *run.trace, start_s, time_s);
    std::vector<Series> usual(measured.size(), Series(time_s.size()));
    const auto has_phase = [&](const Run& other) { return other.first_phase <= first; };
    const auto count = static_cast<double>(std::count_if(others.begin(), others.end(), has_phase));
    for (const Run& other : others) {
        if (!has_phase(other)) continue;
        const std::vector<Series> readings = readings_of(platform, *other.trace, other.start_s(first), time_s);
        for (std::size_t i = 0; i < usual.size(); ++i) {
            for (std::size_t step = 0; step < time_s.size(); ++step) usual[i][step] += readings[i][step] / count;
        }
    }
    const double usual_s = mean_over(others, first, [&](const Run& other) { return other.time_from_s(first); });
    return {errors_of(readings_of(platform, simulated, 0, time_s), measured,
                      result.programs.at("idle").start_s / run.time_from_s(first)),
            errors_of(usual, measured, usual_s / run.time_from_s(first))};
}

}  // namespace soctwin::odroid
