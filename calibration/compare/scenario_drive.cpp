#include <algorithm>

#include "calibration/compare/attributes.hpp"
#include "calibration/compare/drives.hpp"
#include "calibration/compare/fan_levels.hpp"
#include "calibration/compare/own_trace.hpp"
#include "common/scenario_document.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "sim/engine/replay.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin {
namespace {

/// Of each channel of the simulated trace.
constexpr double most_samples = 2e5;

Scenario scenario_on(const ReplayedLog& log, const yaml::Node& platform_document) {
    yaml::Node document = stated_scenario(log.trace, log.name + " (its scenario)");
    document.put("platform", platform_document);
    const yaml::Node resolved = resolve_scenario_document(std::move(document));
    return read_scenario(yaml::Value{resolved});
}

/// Where the log does not state its time, the run is all that it holds.
Seconds measured_time(const ReplayedLog& log, Seconds start) {
    if (const auto stated = number_attribute(log.trace, "time_s", log.name)) return Seconds{*stated};
    if (log.trace.header.origin == TraceOrigin::simulated) return log.trace.duration();
    Seconds end = start;
    for (const Span& span : log.trace.spans) end = std::max(end, span.end);
    return end - start;
}

}  // namespace

void start_as_measured(const ReplayedLog& log, Seconds start, Scenario& scenario) {
    Environment& environment = scenario.conditions.environment;
    environment.ambient = log.ambient_or(environment.ambient);
    if (!log.line.has_readings()) return;
    if (std::vector<std::size_t> levels = recorded_fan_levels(log.platform.thermal, log.line);
        !levels.empty() && !text_attribute(log.trace, "fan_duty").empty()) {
        // A mainline kernel may take the fan over, so the level that it had most of the time stands.
        std::sort(levels.begin(), levels.end());
        hold_fan(scenario.platform.thermal, levels[levels.size() / 2]);
    }
    // A simulated run's scenario states its start exactly.
    if (log.trace.header.origin == TraceOrigin::simulated) return;
    const Seconds before_load = std::max(start - Seconds{log.line.time_s.front()}, Seconds{});
    const ThermalStart found = start_from_load(log.platform, log.line, environment.ambient, before_load, before_load);
    environment.ambient = found.ambient;
    scenario.conditions.start_temperatures = found.nodes;
}

bool has_scenario(const Trace& trace) {
    if (trace.header.scenario.empty()) return false;
    return yaml::parse(trace.header.scenario, "the log's scenario").find("workload") != nullptr;
}

void drive_by_scenario(const ReplayedLog& log, const yaml::Node& platform_document, Comparison& comparison) {
    Scenario scenario = scenario_on(log, platform_document);
    const Seconds start{number_attribute(log.trace, "start_s", log.name).value_or(0)};
    const Seconds measured = measured_time(log, start);
    if (!(measured > Seconds{})) {
        throw InputError{Place{log.name},
                         "this run did not finish, so it has no time to compare; use --drive power or --drive load"};
    }
    start_as_measured(log, start, scenario);
    comparison.ambient = scenario.conditions.environment.ambient;

    // The twin may be far slower than the board, and its trace has to fit in memory.
    const Result untraced = simulate(scenario);
    scenario.trace_period = std::max(scenario.trace_period, Seconds{untraced.elapsed_s()} / most_samples);
    TraceCollector collector{comparison.simulated};
    Simulation traced{lower(scenario), &collector};
    traced.finish();
    comparison.status = traced.status();
    comparison.time = TimeScore{measured, Seconds{untraced.elapsed_s()}};
    present_as_log(scenario.platform, start, comparison.simulated);
}

}  // namespace soctwin
