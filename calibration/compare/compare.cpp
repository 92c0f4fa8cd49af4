#include "calibration/compare/compare.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/compare/channel_match.hpp"
#include "calibration/compare/drives.hpp"
#include "calibration/compare/overruled_settings.hpp"
#include "calibration/compare/own_trace.hpp"
#include "calibration/logs/log.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture_quality.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/power/counter_model_file.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin {
namespace {

/// A rail with a counter model is predicted by it, whatever the drive.
std::vector<Channel> rails_from_counters(const ReplayedLog& log, std::vector<std::string>& warnings) {
    std::vector<Channel> rails;
    const auto is_counter = [](const Channel& channel) { return channel.kind == ChannelKind::counter; };
    if (std::none_of(log.trace.channels.begin(), log.trace.channels.end(), is_counter)) return rails;
    for (const ClockId clock : log.platform.clocks.ids()) {
        const Device& device = owner_of(log.platform, clock);
        if (device.power.counter_model.empty()) continue;
        CounterModel model = load_counter_model(device.power.counter_model);
        model.device = device.name;
        const std::vector<std::string> missing = missing_inputs(model, log.trace);
        if (missing.empty()) {
            rails.push_back(predict_rail_power(model, log.trace));
        } else {
            warnings.push_back(fmt::format("{}: the counter model of {} is not used, because the log lacks {}",
                                           log.name, quote(device.name), join(missing)));
        }
    }
    return rails;
}

/// Empty if the log has a run whose time can be compared.
std::string why_not_scenario(const Trace& trace) {
    if (!has_scenario(trace)) return "--drive scenario needs a capture or trace that names its workload";
    // Whether a stand-in board may be compared at all was settled when its capture was opened.
    const auto objection = quality_of(trace).objection(Need::results, true);
    return objection ? "--drive scenario needs a whole run, but " + *objection : "";
}

Drive choose_drive(const ReplayedLog& log, bool has_counter_rails) {
    const Timeline& line = log.line;
    const std::string sensors = join(names_of(log.platform.thermal.sensors));
    const std::vector<std::string> obstacles{
        has_counter_rails || (line.has_power() && line.has_readings())
            ? ""
            : fmt::format("--drive power needs the power of a rail ({}) or of the board, and a sensor ({})",
                          join(names_of(log.platform.clocks)), sensors.empty() ? "the platform has none" : sensors),
        line.has_load() ? ""
                        : fmt::format("--drive load needs the utilization of a device ({}) or its cores",
                                      join(log.platform.processor_names())),
        why_not_scenario(log.trace)};
    const auto why_not = [&](Drive drive) { return obstacles[static_cast<std::size_t>(drive)]; };
    const std::string remedy = "; 'soctwin import' lists the log's channels, and a format file renames them";
    if (const auto asked = log.options.drive) {
        if (!why_not(*asked).empty())
            throw InputError{Place{log.name}, why_not(*asked) + (*asked == Drive::scenario ? "" : remedy)};
        return *asked;
    }
    for (const Drive drive : {Drive::scenario, Drive::power, Drive::load}) {
        if (why_not(drive).empty()) return drive;
    }
    throw InputError{Place{log.name}, "nothing in this log can drive the platform: " + join(obstacles, "; ") + remedy};
}

Timeline timeline_of(const Platform& platform, const Trace& trace, Seconds power_delay) {
    if (!trace.channels.empty()) return make_timeline(platform, trace, {TimelineOptions{}.most_steps, power_delay});
    return {};
}

}  // namespace

Seconds fitted_power_delay(const yaml::Node& document) {
    const yaml::Node* delay = yaml::find_path(document, "calibration.power_delay");
    return delay != nullptr ? yaml::Value{*delay, "calibration.power_delay"}.quantity<Seconds>({-3600, 3600})
                            : Seconds{};
}

std::vector<std::string> drive_names() { return {"power", "load", "scenario"}; }

std::string name_of(Drive drive) { return drive_names()[static_cast<std::size_t>(drive)]; }

Comparison compare(const Trace& log, const std::string& log_name, const yaml::Node& platform_document,
                   const CompareOptions& options) {
    const Platform platform = read_platform(yaml::Value{platform_document});
    if (log.duration() > longest_time_limit) {
        throw InputError{Place{log_name}, fmt::format("the log spans {}, past the limit of {}; check its time unit",
                                                      to_text(log.duration()), to_text(longest_time_limit))};
    }
    Comparison comparison;
    comparison.simulated.header.origin = TraceOrigin::simulated;
    comparison.warnings = platform.warnings;
    const Trace& trace = comparison.measured = match_channels(platform, log, log_name, comparison.warnings);
    const Seconds fitted_delay = fitted_power_delay(platform_document);
    ReplayedLog replayed{trace, log_name, platform, timeline_of(platform, trace, fitted_delay), options};
    std::vector<Channel> counted = rails_from_counters(replayed, comparison.warnings);
    comparison.drive = choose_drive(replayed, !counted.empty());
    if (comparison.drive != Drive::load && (!options.requested_when_busy.empty() || options.activity)) {
        throw InputError{"--freq and --activity describe a recorded load; add --drive load"};
    }
    comparison.idle_settings = overruled_settings(replayed, comparison.drive, platform_document);
    if (comparison.drive != Drive::scenario)
        add_stated_inputs(platform, trace, log_name, replayed.line, comparison.warnings);
    switch (comparison.drive) {
        case Drive::power: drive_by_power(replayed, comparison); break;
        case Drive::load: drive_by_load(replayed, platform_document, comparison); break;
        case Drive::scenario: drive_by_scenario(replayed, platform_document, comparison); break;
    }

    if (comparison.drive == Drive::scenario) counted.clear();
    std::vector<Channel>& channels = comparison.simulated.channels;
    for (Channel& rail : counted) {
        const auto is_it = [&](const Channel& other) { return other.kind == rail.kind && other.name == rail.name; };
        channels.erase(std::remove_if(channels.begin(), channels.end(), is_it), channels.end());
        channels.push_back(std::move(rail));
    }
    tidy_channels(comparison.simulated);
    comparison.scores = score(trace, comparison.simulated, replayed.line.power_delay.value_or(fitted_delay));
    Scores& scores = comparison.scores;
    // Those readings set the start, so they are no test of it.
    const auto only_sets_start = [&](const SensorScore& sensor) {
        const Series& time_s = trace.find(ChannelKind::temperature, sensor.name)->time_s;
        return comparison.drive != Drive::scenario && Seconds{time_s.back() - time_s.front()} <= start_window;
    };
    scores.sensors.erase(std::remove_if(scores.sensors.begin(), scores.sensors.end(), only_sets_start),
                         scores.sensors.end());
    if (!comparison.time && scores.sensors.empty() && scores.rails.empty() && scores.clocks.empty()) {
        throw InputError{
            Place{log_name},
            "the log has no power or clock to compare the twin's with, and no temperature past its first 2 s"};
    }
    return comparison;
}

}  // namespace soctwin
