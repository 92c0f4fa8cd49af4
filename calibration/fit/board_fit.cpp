#include "calibration/fit/board_fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "calibration/compare/attributes.hpp"
#include "calibration/compare/channel_match.hpp"
#include "calibration/compare/heat_input.hpp"
#include "calibration/compare/recorded_load.hpp"
#include "calibration/fit/core_fit.hpp"
#include "calibration/fit/launch_fit.hpp"
#include "calibration/fit/link_fit.hpp"
#include "calibration/fit/log_platform.hpp"
#include "calibration/fit/memory_fit.hpp"
#include "calibration/fit/power_fit.hpp"
#include "calibration/fit/thermal_fit.hpp"
#include "calibration/fit/trip_fit.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/thermal/block_model.hpp"

namespace soctwin {
namespace {

using yaml::Node;

/// Over all logs. Longer ones are thinned, which bounds a fit's time and memory.
constexpr std::size_t most_thermal_steps = 24'000;
constexpr std::size_t most_power_samples = 6'000;
constexpr std::size_t least_steps = 20;
constexpr std::size_t most_fan_levels = 8;
/// As natural logarithms: a platform's values are right to a factor of about 2.7, and guesses to one of 7.
constexpr double platform_spread = 1;
constexpr double guess_spread = 2;

/// The duties, in whole tenths apart, that the fan held for long enough to show.
std::vector<double> held_fan_duties(const std::vector<BoardLog>& logs) {
    std::map<long, Series> by_tenth;
    for (const BoardLog& log : logs) {
        const Channel* fan = log.trace.find(ChannelKind::utilization, fan_channel);
        for (const double duty : fan != nullptr ? fan->value : Series{})
            by_tenth[std::lround(duty * 10)].push_back(duty);
    }
    std::vector<double> duties;
    for (const auto& entry : by_tenth) {
        if (entry.second.size() >= least_steps) duties.push_back(std::clamp(mean_of(entry.second), 0.0, 1.0));
    }
    while (duties.size() > most_fan_levels)
        duties.erase(duties.begin() + static_cast<std::ptrdiff_t>(duties.size() / 2));
    return duties;
}

/// Gives each path to air of a platform without a fan one resistance for each duty in the logs.
void add_fan_levels(const std::vector<BoardLog>& logs, Node& document) {
    const Thermal thermal = read_platform(yaml::Value{document}).thermal;
    const ThermalNetwork& network = thermal.network;
    const std::vector<double> duties = held_fan_duties(logs);
    if (network.fan_levels() > 1 || network.nodes.empty() || duties.size() < 2) return;
    std::vector<std::string> keys;
    for (const ThermalLink& link : network.links) {
        if (!link.to) keys.push_back("thermal.links." + link.name + ".resistance");
    }
    if (!thermal.floorplan.empty()) {
        const std::string& key = keys.emplace_back("thermal.package.convection");
        if (yaml::find_path(document, key) == nullptr)
            yaml::set_path(document, key, Node::scalar(to_text(Package{}.convection.front())));
    }
    for (const std::string& key : keys) {
        const Node* written = yaml::find_path(document, key);
        if (written == nullptr) continue;
        const Node level = written->children.empty() ? *written : written->children.front();
        yaml::set_path(document, key, Node::list(std::vector<Node>(duties.size(), level)));
    }
    Node listed = Node::list();
    for (const double duty : duties) listed.children.push_back(Node::scalar(fmt::format("{:.3g}", duty)));
    yaml::set_path(document, "thermal.fan_duty", listed);
}

/// Divides `budget` among the logs in proportion to their lengths.
std::vector<std::size_t> divide_budget(std::size_t budget, const std::vector<BoardLog>& logs) {
    std::vector<std::size_t> lengths;
    std::size_t total = 0;
    for (const BoardLog& log : logs) {
        std::size_t longest = 1;
        for (const Channel& channel : log.trace.channels) longest = std::max(longest, channel.value.size());
        lengths.push_back(longest);
        total += longest;
    }
    for (std::size_t& length : lengths) length = std::max(length * budget / total, 2 * least_steps);
    return lengths;
}

FittedValues of_stage(FitStage stage, FittedValues values) {
    for (FittedValue& value : values) value.stage = stage;
    return values;
}

Seconds step_of_readings(const Trace& trace) {
    Seconds shortest = trace.duration();
    for (const Channel& channel : trace.channels) {
        if (channel.kind == ChannelKind::temperature && channel.time_s.size() > 1)
            shortest = std::min(shortest, usual_step(channel.time_s));
    }
    return shortest;
}

/// The temperatures of the trips that the captures found in the kernel.
std::set<Celsius> stated_trips(const std::vector<BoardLog>& logs) {
    std::set<Celsius> trips;
    for (const BoardLog& log : logs) {
        for (const auto& [name, listed] : log.trace.header.attributes) {
            if (!starts_with(name, "trips.")) continue;
            for (const std::string& trip : split(listed, ',')) trips.emplace(c_strtod(trip.c_str()));
        }
    }
    return trips;
}

/// The advice for when no log can be used in the thermal fit.
Advice advice_on_heat(const std::vector<Timeline>& lines) {
    const auto any = [&](const auto& holds) { return std::any_of(lines.begin(), lines.end(), holds); };
    const auto is_driven = [](const Timeline& line) { return line.has_power() || line.has_load(); };
    if (any([&](const Timeline& line) { return line.has_readings() && is_driven(line); })) {
        return {"log for minutes",
                fmt::format("the logs have sensors and heat, but under {} readings each", least_steps)};
    }
    if (any([](const Timeline& line) { return line.has_readings(); }))
        return {"log the power or the utilization in the same file",
                "the logs with sensors have nothing that heats them"};
    if (any(is_driven)) return {"log a sensor in the same file", "the logs have none of the platform's sensors"};
    return {"log the sensors and the power through a heat-up and a cool-down"};
}

void refuse_if_nothing_shows(const FittedValues& values, const Platform& platform, const std::string& log) {
    const auto shows = [](const FittedValue& value) { return value.is_determined || value.is_reverted; };
    if (std::any_of(values.begin(), values.end(), shows)) return;
    const auto is_tried = [](const FittedValue& value) { return !value.reason.empty() && value.experiment.empty(); };
    if (const auto tried = std::find_if(values.begin(), values.end(), is_tried); tried != values.end())
        throw InputError{Place{log}, fmt::format("the logs determine nothing. For {}, {}", tried->key, tried->reason)};
    const std::string sensors =
        platform.thermal.sensors.empty() ? "the platform has no sensor" : join(names_of(platform.thermal.sensors));
    throw InputError{Place{log},
                     fmt::format("the logs determine nothing. A fit needs {} or more rows in which the load changes, "
                                 "with power or utilization ({}, or the board) and a temperature ({}); "
                                 "'soctwin import' lists a log's channels",
                                 least_steps, join(names_of(platform.clocks)), sensors)};
}

/// Called after the fit, which may add keys that the file lacks.
void refuse_unknown_paths(const std::vector<std::string>& paths, const BoardFit& fit) {
    for (const std::string& path : paths) {
        const auto is_below = [&](const FittedValue& value) { return starts_with(value.key + ".", path + "."); };
        if (yaml::find_path(fit.document, path) != nullptr || starts_with(path, "calibration") ||
            starts_with(path, "environment") || std::any_of(fit.values.begin(), fit.values.end(), is_below)) {
            continue;
        }
        throw InputError{
            Place{printable("--only " + path)},
            "the platform has no such key, and these logs add none; give one like thermal.links or devices.NAME.power"};
    }
}

/// Without a meter, the heat of a program is a guess. Where most of the logs' heat is known, only that is fitted.
void drop_guessed_heat(std::vector<ThermalRun>& runs) {
    const auto heats = [](const ThermalRun& run) { return run.has_known_activity && run.line->has_load(); };
    const auto is_metered = [](const ThermalRun& run) { return run.line->has_power(); };
    const auto is_guess = [](const ThermalRun& run) { return !run.has_known_activity; };
    std::size_t known_steps = 0;
    std::size_t all_steps = 0;
    for (const ThermalRun& run : runs) {
        all_steps += run.line->steps();
        known_steps += heats(run) ? run.line->steps() : 0;
    }
    if (2 * known_steps > all_steps && std::none_of(runs.begin(), runs.end(), is_metered))
        runs.erase(std::remove_if(runs.begin(), runs.end(), is_guess), runs.end());
}

/// A log of the board itself, for the power fit.
struct PowerLog {
    const BoardLog& log;
    const Timeline& line;
    std::size_t most_samples;
};

FittedValues fit_power_to(Platform& platform, const std::vector<PowerLog>& logs, const FitScope& scope,
                          bool knows_network) {
    std::vector<PowerRun> runs;
    for (const auto& [log, line, most_samples] : logs) {
        const PerNode<Series> nodes_c = knows_network ? modelled_node_temperatures(platform, line)
                                                      : node_temperatures(platform, line.readings_c, line.steps());
        runs.push_back(power_run_of(platform, line, nodes_c, text_attribute(log.trace, "experiment"), most_samples));
        runs.back().toggle_rate = number_attribute(log.trace, "toggle_rate", log.name);
    }
    return of_stage(FitStage::power, fit_power(platform, runs, scope));
}

FittedValues fit_power_and_heat(Platform& platform, const std::vector<BoardLog>& logs, const FitScope& scope,
                                BoardFit& fit) {
    std::vector<Timeline> lines;
    std::vector<Timeline> other_lines;
    std::vector<PowerLog> power_logs;
    std::vector<ThermalRun> thermal_runs;
    const std::vector<std::size_t> steps = divide_budget(most_thermal_steps, logs);
    const std::vector<std::size_t> samples = divide_budget(most_power_samples, logs);
    lines.reserve(logs.size());
    other_lines.reserve(logs.size());
    for (std::size_t i = 0; i < logs.size(); ++i) {
        if (logs[i].trace.channels.empty()) continue;
        Timeline& line = (logs[i].is_other_board ? other_lines : lines)
                             .emplace_back(make_timeline(platform, logs[i].trace, {steps[i], {}}));
        const std::string experiment = text_attribute(logs[i].trace, "experiment");
        add_stream_traffic(platform, logs[i], line);
        if (!logs[i].is_other_board) power_logs.push_back({logs[i], line, samples[i]});
        const bool is_driven = line.has_power() || line.has_load();
        if (line.has_readings() && is_driven && line.steps() >= least_steps) {
            thermal_runs.push_back(
                {&line, logs[i].is_other_board, step_of_readings(logs[i].trace), has_known_activity(experiment)});
        } else if (experiment.empty()) {
            fit.warnings.push_back(
                fmt::format("{}: left out of the thermal fit, which needs {} or more readings of a sensor "
                            "beside power or utilization",
                            logs[i].name, least_steps));
        }
    }
    FittedValues values = of_stage(FitStage::power, fit_voltages(platform, fit.document, lines, scope));
    const PerDevice<Device> unfitted = platform.devices;
    FittedValues power = fit_power_to(platform, power_logs, scope, /*knows_network=*/false);

    // Where a log has no meter, its heat follows from its load.
    Node with_power = fit.document;
    write_fitted(values, "", with_power);
    write_fitted(power, "", with_power);
    for (Timeline& line : lines) {
        if (!line.has_power()) apply_activity(platform, with_power, std::nullopt, line);
    }
    drop_guessed_heat(thermal_runs);
    FittedValues heat;
    if (!thermal_runs.empty()) {
        heat = of_stage(FitStage::heat, fit_thermal(platform, with_power, thermal_runs, scope));
    } else if (!platform.thermal.network.nodes.empty()) {
        heat.push_back(undetermined("thermal", 0.0, advice_on_heat(lines)));
    }
    // A device without a sensor was taken to be as warm as the sensors. The fitted network knows better.
    const auto is_unwatched = [&](const Timeline& line) { return has_unwatched_leakage(platform, line); };
    if (!thermal_runs.empty() && std::any_of(lines.begin(), lines.end(), is_unwatched)) {
        platform.devices = unfitted;
        power = fit_power_to(platform, power_logs, scope, /*knows_network=*/true);
    }
    append(values, power);
    write_fitted(values, "", fit.document);
    append(values, heat);
    if (scope.includes("thermal.zones"))
        append(values, of_stage(FitStage::trips, fit_trips(platform, fit.document, lines, stated_trips(logs))));
    return values;
}

}  // namespace

void list_undetermined(BoardFit& fit) {
    Node open = Node::list();
    for (const FittedValue& value : fit.values) {
        if (value.is_determined) continue;
        Node& entry = open.children.emplace_back(Node::map());
        entry.put("parameter", Node::scalar(value.key));
        entry.put("experiment", Node::scalar(value.experiment.empty() ? "none" : value.experiment));
        if (!value.reason.empty()) entry.put("reason", Node::scalar(value.reason));
    }
    yaml::set_path(fit.document, "calibration.undetermined", open);
}

BoardFit fit_board(std::vector<BoardLog> logs, const std::optional<Node>& platform_document,
                   const std::vector<std::string>& only) {
    BoardFit fit{platform_document ? *platform_document : platform_from_logs(logs), {}, {}, {}};
    fit.start = fit.document;
    // The validation of the old values does not hold for the new ones.
    fit.document.erase("validation");
    if (Node* calibration = fit.document.find("calibration")) {
        for (const char* key : {"time_error", "intervals"}) calibration->erase(key);
    }
    fit.document.erase("name");
    // An earlier load's activity is relative to the power model, so it holds while that does.
    const auto keeps_power = [](const std::string& path) { return !starts_with(path, "devices"); };
    if (only.empty() || !std::all_of(only.begin(), only.end(), keeps_power)) {
        if (Node* calibration = fit.document.find("calibration")) calibration->erase("load_activity");
    }
    add_fan_levels(logs, fit.document);
    Platform platform = read_platform(yaml::Value{fit.document});
    for (BoardLog& log : logs) log.trace = match_channels(platform, std::move(log.trace), log.name, fit.warnings);

    const bool is_guess = !platform_document || yaml::text_at(*platform_document, "validation.level") == "none";
    const FitScope scope{is_guess ? guess_spread : platform_spread, only};
    fit.values = fit_power_and_heat(platform, logs, scope, fit);
    append(fit.values, fit_cores(platform, logs, scope));
    append(fit.values, fit_memory(platform, logs, scope));
    append(fit.values, fit_launch_latencies(platform, logs, scope));
    append(fit.values, fit_links(platform, logs, scope));
    refuse_unknown_paths(only, fit);
    refuse_if_nothing_shows(fit.values, platform, logs.front().name);
    list_undetermined(fit);
    write_fitted(fit.values, "", fit.document);
    // This throws if the fitted document could not be read back.
    read_platform(yaml::Value{fit.document});
    return fit;
}

}  // namespace soctwin
