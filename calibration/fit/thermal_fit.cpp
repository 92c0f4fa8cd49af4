#include "calibration/fit/thermal_fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <set>

#include "calibration/compare/compare.hpp"
#include "calibration/compare/fan_levels.hpp"
#include "calibration/compare/thermal_replay.hpp"
#include "calibration/fit/fan_ladder.hpp"
#include "calibration/fit/package_fit.hpp"
#include "calibration/fit/parameter_fit.hpp"
#include "calibration/fit/start_errors.hpp"
#include "calibration/fit/unmetered_power.hpp"
#include "common/error.hpp"

namespace soctwin {
namespace {

/// Readings come in whole degrees, and a steady one repeats its rounding error for seconds.
constexpr Noise reading_noise{0.5, 40};
/// One ambient for each log always fits a little better, by absorbing the model's errors. So it is used only if it
/// lowers the misfit by this factor.
constexpr double gain_from_different_rooms = 1.4;
/// With more logs than this, their starts would add too many unknowns, and are solved for log by log.
constexpr std::size_t most_runs_with_own_start = 24;
/// A meter's delay is uncertain by one step of the log, or by this much if that is longer.
constexpr Seconds least_delay_spread{0.3};

// The priors of temperatures, in kelvin or degrees Celsius: a spread, then the bounds.
constexpr Prior sensor_offset_prior = Prior::normal(2, -20, 20);
constexpr Prior ambient_prior = Prior::normal(15, -60, 100);
constexpr Prior other_ambient_prior = Prior::normal(10, -40, 80);
constexpr Prior room_difference_prior = Prior::normal(4, -60, 60);
constexpr Prior start_prior = Prior::normal(1, -20, 20);
constexpr Prior outer_start_prior = Prior::normal(3, -40, 40);
/// The factor by which a second board's cooling differs.
constexpr Prior other_cooling_prior = Prior::log_normal(1, 0.01, 100);

/// How a second board differs from the one being fitted.
struct OtherBoard {
    Celsius ambient;
    double air_scale = 1;
    double mounting_scale = 1;
    std::vector<Kelvin> offsets;
};

struct PreparedRun {
    const Timeline& line;
    ThermalDrive drive;
    /// Null for the board being fitted.
    const OtherBoard* other;
    bool has_unknown_delay;
    Seconds step;
    Kelvin warmer_room;
    /// Added to the start that the first readings suggest: the first to every node, the second to those in the air.
    Kelvin warmer_start = {};
    Kelvin warmer_outside = {};
    bool solves_own_start = false;
    /// The values of the UnmeteredPower with which `drive` was made.
    std::vector<double> power_values = {};
};

Thermal as_other_board(Thermal thermal, const OtherBoard& other) {
    const PerNode<bool> is_outermost = touches_air(thermal.network);
    for (ThermalLink& link : thermal.network.links) {
        if (link.to && !is_outermost[link.from] && !is_outermost[*link.to]) continue;
        for (KelvinPerWatt& resistance : link.resistance)
            resistance *= link.to ? other.mounting_scale : other.air_scale;
    }
    for (std::size_t i = 0; i < thermal.sensors.size(); ++i) thermal.sensors[i].offset = other.offsets[i];
    return thermal;
}

/// Where nothing tells which of a device's cores was busy, only the mean of their sensors can be predicted.
void pool_unknown_cores(const Platform& platform, const Timeline& line, std::vector<Series>& errors) {
    for (const Device& device : platform.devices) {
        if (!line.rails[device.clock].busy_cores.empty()) continue;
        std::vector<Series*> pooled;
        for (std::size_t i = 0; i < errors.size(); ++i) {
            const auto heated = std::count(device.heats.begin(), device.heats.end(), platform.thermal.sensors[i].node);
            if (heated > 0 && !errors[i].empty()) pooled.push_back(&errors[i]);
        }
        for (std::size_t step = 0; step < line.steps(); ++step) {
            double mean = 0;
            for (const Series* series : pooled) mean += (*series)[step] / static_cast<double>(pooled.size());
            // Copies of one observation must not count as several.
            for (Series* series : pooled) (*series)[step] = mean / std::sqrt(static_cast<double>(pooled.size()));
        }
    }
}

void add_residuals(const Platform& platform, PreparedRun& run, Seconds power_delay, std::vector<double>& residuals) {
    const Timeline& line = run.line;
    const Thermal thermal = run.other != nullptr ? as_other_board(platform.thermal, *run.other) : platform.thermal;
    const Celsius room = run.other != nullptr ? run.other->ambient : platform.environment.ambient + run.warmer_room;
    run.drive.lead_steps = run.has_unknown_delay ? power_delay / run.step : 0;
    ThermalStart start = find_start(thermal, line, run.drive, line.ambient.value_or(room));
    const PerNode<bool> is_outermost = touches_air(thermal.network);
    for (const NodeId node : start.nodes.ids()) {
        start.nodes[node] = start.nodes[node] + run.warmer_start + (is_outermost[node] ? run.warmer_outside : Kelvin{});
    }
    const std::vector<Series> predicted = predict_readings(thermal, line, run.drive, start);
    std::vector<Series> errors = predicted;
    for (std::size_t i = 0; i < errors.size(); ++i) {
        errors[i].resize(line.readings_c[i].size());
        for (std::size_t step = 0; step < errors[i].size(); ++step) errors[i][step] -= line.readings_c[i][step];
    }
    if (run.solves_own_start) remove_start_errors(thermal, line, run.drive, start, predicted, errors);
    if (run.other != nullptr) pool_unknown_cores(platform, line, errors);
    for (std::size_t step = 0; step < line.steps(); ++step) {
        for (std::size_t i = 0; i < errors.size(); ++i) {
            if (errors[i].empty() || std::isnan(line.readings_c[i][step])) continue;
            residuals.push_back(std::isnan(errors[i][step]) && run.other != nullptr ? 0 : errors[i][step]);
        }
    }
}

/// A node with one link and no sensor shows only as a delay of its device's heat, which the fit would put to other
/// uses. Its temperature sets that device's leakage, so it keeps its values.
PerNode<bool> unwatched_leaves(const Platform& platform) {
    const ThermalNetwork& network = platform.thermal.network;
    PerNode<int> links(network.nodes.size());
    for (const ThermalLink& link : network.links) {
        links[link.from] += link.to ? 1 : 2;
        if (link.to) ++links[*link.to];
    }
    std::set<NodeId> watched;
    for (const Sensor& sensor : platform.thermal.sensors) watched.insert(sensor.node);
    PerNode<bool> is_leaf(links.size());
    for (const Device& device : platform.devices) {
        for (const NodeId node : device.heats)
            is_leaf[node] = links[node] == 1 && watched.count(node) == 0 && device.power.leakage.power > Watts{};
    }
    return is_leaf;
}

void vary_network(ParameterFit& fit, Platform& platform, const yaml::Node& document, const ThermalAdvice& advice,
                  std::deque<FanLadder>& ladders) {
    const double log_spread = fit.log_spread();
    ThermalNetwork& network = platform.thermal.network;
    const PerNode<bool> is_kept = unwatched_leaves(platform);
    for (const NodeId i : network.nodes.ids()) {
        const std::string key = "thermal.nodes." + network.nodes[i].name + ".capacitance";
        if (is_kept[i] || yaml::find_path(document, key) == nullptr) continue;
        fit.vary(network.nodes[i].capacitance, Prior::log_normal(log_spread, 1e-4, 1e5), key, advice.on_node(i));
    }
    for (ThermalLink& link : network.links) {
        const std::string key = "thermal.links." + link.name + ".resistance";
        const yaml::Node* written = yaml::find_path(document, key);
        if (written == nullptr || is_kept[link.from] || (link.to && is_kept[*link.to])) continue;
        fit.vary(link.resistance.front(), Prior::log_normal(log_spread, 1e-2, 1e4),
                 key + (written->children.empty() ? "" : ".0"), advice.on_node(link.from, link.to));
        if (link.resistance.size() > 1 && fit.may_vary(key)) ladders.emplace_back(fit, link, key, advice);
    }
}

void vary_offsets(ParameterFit& fit, Thermal& thermal, const yaml::Node& document, const std::vector<ThermalRun>& runs,
                  const Advice& advice) {
    std::vector<Sensor*> logged;
    for (std::size_t i = 0; i < thermal.sensors.size(); ++i) {
        const auto has_it = [&](const ThermalRun& run) { return !run.line->readings_c[i].empty(); };
        if (std::any_of(runs.begin(), runs.end(), has_it)) logged.push_back(&thermal.sensors[i]);
    }
    // A lone sensor's offset is the same as a warmer room.
    if (logged.size() < 2) return;
    for (Sensor* sensor : logged) {
        const std::string key = "thermal.sensors." + sensor->name;
        if (yaml::find_path(document, key) == nullptr) continue;
        fit.vary(sensor->offset, sensor_offset_prior, key + ".offset", advice);
    }
}

void vary_other_board(ParameterFit& fit, OtherBoard& other) {
    fit.vary(other.ambient, other_ambient_prior);
    fit.vary(other.air_scale, other_cooling_prior);
    fit.vary(other.mounting_scale, other_cooling_prior);
    for (Kelvin& offset : other.offsets) fit.vary(offset, sensor_offset_prior);
}

void vary_delay(ParameterFit& fit, Seconds& delay, const std::deque<PreparedRun>& runs, bool is_other_board,
                const Advice& advice) {
    Seconds step;
    for (const PreparedRun& run : runs) {
        if (run.has_unknown_delay && (run.other != nullptr) == is_other_board) step = std::max(step, run.step);
    }
    if (step == Seconds{}) return;
    const double reach_s = std::max(step, least_delay_spread).value();
    fit.vary(delay, Prior::normal(reach_s, -2 * reach_s, 4 * reach_s), is_other_board ? "" : "calibration.power_delay",
             advice);
}

/// The first readings say little about stored heat, and an error there would bend the network's slowest stage.
void vary_starts(ParameterFit& fit, std::deque<PreparedRun>& runs) {
    for (std::size_t i = 0; i < runs.size(); ++i) {
        runs[i].solves_own_start = runs.size() > most_runs_with_own_start;
        if (runs[i].solves_own_start) continue;
        fit.vary(runs[i].warmer_start, start_prior, "", {}, i);
        fit.vary(runs[i].warmer_outside, outer_start_prior, "", {}, i);
    }
}

/// The logs share one ambient, unless one for each fits clearly better.
void choose_ambients(ParameterFit& fit, std::deque<PreparedRun>& runs) {
    std::vector<std::size_t> own;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        if (runs[i].other == nullptr && !runs[i].line.ambient) own.push_back(i);
    }
    // So many logs are a campaign's, which stays in one room.
    if (own.size() < 2 || own.size() > 2 * most_runs_with_own_start) return;
    fit.minimise();
    const double in_one_room = fit.misfit();
    const std::size_t first = fit.size();
    for (const std::size_t i : own) fit.vary(runs[i].warmer_room, room_difference_prior, "", {}, i);
    fit.minimise();
    if (in_one_room > gain_from_different_rooms * fit.misfit()) return;
    for (std::size_t parameter = first; parameter < fit.size(); ++parameter) fit.keep_prior(parameter);
}

FittedValue take_mean_room(const Series& rooms_c, Platform& platform) {
    platform.environment.ambient = Celsius{mean_of(rooms_c)};
    const auto [coolest, warmest] = std::minmax_element(rooms_c.begin(), rooms_c.end());
    return determined("environment.ambient", Dimension::temperature, platform.environment.ambient.value(),
                      (*warmest - *coolest) / 2);
}

}  // namespace

FittedValues fit_thermal(Platform& platform, const yaml::Node& document, const std::vector<ThermalRun>& runs,
                         const FitScope& scope) {
    ParameterFit fit{reading_noise, scope};
    OtherBoard other{platform.environment.ambient, 1, 1, std::vector<Kelvin>(platform.thermal.sensors.size())};
    ThermalAdvice advice{platform};
    Seconds own_delay = fitted_power_delay(document);
    Seconds other_delay;
    std::deque<PreparedRun> prepared;
    std::deque<FanLadder> ladders;
    std::optional<PackageFit> package;
    Series known_rooms_c;
    UnmeteredPower unmetered{platform, runs};
    for (const ThermalRun& given : runs) {
        const Timeline& line = *given.line;
        PreparedRun& run = prepared.emplace_back(
            PreparedRun{line,
                        {heat_input(platform, line, line.readings_c), likely_fan_levels(platform.thermal, line)},
                        given.is_other_board ? &other : nullptr,
                        line.has_power() && !line.power_delay,
                        usual_step(line.time_s),
                        {}});
        const Seconds& delay = given.is_other_board ? other_delay : own_delay;
        fit.add_run([&platform, &run, &delay, &ladders, &package, &unmetered](std::vector<double>& all) {
            if (package) package->apply();
            for (const FanLadder& ladder : ladders) ladder.apply();
            if (std::vector<double> values = unmetered.apply(); values != run.power_values) {
                run.power_values = std::move(values);
                run.drive.input = heat_input(platform, run.line, run.line.readings_c);
            }
            add_residuals(platform, run, delay, all);
        });
        if (!given.is_other_board) advice.add_log(line, run.drive, given.logged_step);
        if (line.ambient) known_rooms_c.push_back(line.ambient->value());
    }

    vary_network(fit, platform, document, advice, ladders);
    if (!platform.thermal.floorplan.empty()) package.emplace(fit, platform.thermal, document, advice);
    vary_offsets(fit, platform.thermal, document, runs, advice.on_offsets());
    if (fit.size() > most_thermal_unknowns) {
        throw InputError{
            fmt::format("the thermal network has {} values to fit, past the limit of {}; merge nodes that "
                        "no sensor tells apart",
                        fit.size(), most_thermal_unknowns)};
    }
    unmetered.vary(fit);
    const bool are_rooms_known = known_rooms_c.size() == runs.size();
    if (!are_rooms_known) {
        fit.vary(platform.environment.ambient, ambient_prior, "environment.ambient", advice.on_ambient());
    }
    if (std::any_of(runs.begin(), runs.end(), [](const ThermalRun& run) { return run.is_other_board; })) {
        vary_other_board(fit, other);
    }
    vary_delay(fit, own_delay, prepared, false, advice.on_power_delay());
    vary_delay(fit, other_delay, prepared, true, {});
    vary_starts(fit, prepared);
    choose_ambients(fit, prepared);
    FittedValues values = fit.conclude();
    unmetered.apply();
    if (package) {
        package->apply();
        package->restate(values);
    }
    for (const FanLadder& ladder : ladders) {
        ladder.apply();
        ladder.restate(values);
    }
    if (are_rooms_known && scope.includes("environment.ambient"))
        values.push_back(take_mean_room(known_rooms_c, platform));
    return values;
}

}  // namespace soctwin
