#include "calibration/fit/board_review.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "calibration/compare/attributes.hpp"
#include "calibration/compare/compare.hpp"
#include "calibration/fit/distance.hpp"
#include "calibration/fit/power_samples.hpp"
#include "common/error.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/governors/caps.hpp"

namespace soctwin {
namespace {

using yaml::Node;

/// The power model also shares a measured rail among its cores, which moves a temperature by up to this much.
constexpr double slack_k = 0.004;
/// A trip that acts one reading early moves the mean clock by about this share.
constexpr double clock_slack = 0.002;
/// Leakage follows the temperature, so a fit that changes no power value still moves the power's error a little.
constexpr double unfitted_power_slack = 0.01;
/// The error given to a replay that stopped early, since its own errors cover only the time until then.
constexpr double error_of_a_stop = 1e6;

struct Stages {
    bool power;
    bool heat;
    bool trips;

    bool has(FitStage stage) const {
        return stage == FitStage::benchmarks || (stage == FitStage::power  ? power
                                                 : stage == FitStage::heat ? heat
                                                                           : trips);
    }
};

/// The sets of stages to keep, as {power, heat, trips}, in the order in which they are tried.
constexpr std::array<Stages, 7> choices{{{true, true, true},
                                         {true, true, false},
                                         {false, true, true},
                                         {false, true, false},
                                         {true, false, true},
                                         {true, false, false},
                                         {false, false, true}}};

std::optional<Comparison> replay(const BoardLog& log, const Node& twin, const CompareOptions& options) {
    try {
        return compare(log.trace, log.name, twin, options);
    } catch (const InputError&) {
        // The log lacks what this drive needs, which it does for any twin.
        return std::nullopt;
    }
}

double unless_stopped(const Comparison& seen, double error) {
    return seen.status.outcome == Outcome::completed ? error : error_of_a_stop;
}

/// How far a twin is from the logs, in each way that `compare` can replay them.
struct Distances {
    /// Each log's RMSE.
    Distance heat_from_power;
    Distance heat_from_load;
    /// Each clock's mean. Samples are not compared, since even a correct trip drifts out of phase with the board's.
    Distance clock_from_load;
    /// Each rail's mean error, at the logged clocks.
    Distance power_from_load;
};

bool has_meter(const BoardLog& log) {
    const auto is_power = [](const Channel& channel) { return channel.kind == ChannelKind::power; };
    return std::any_of(log.trace.channels.begin(), log.trace.channels.end(), is_power);
}

void add_log(const BoardLog& log, const Node& twin, const std::vector<std::string>& throttled, Distances& distances) {
    const auto add_rmse = [](const Comparison& seen, Distance& distance) {
        if (!seen.scores.sensors.empty()) distance.add(unless_stopped(seen, seen.scores.mean_rmse().value()));
    };
    if (const auto seen = replay(log, twin, driven_by(Drive::power))) add_rmse(*seen, distances.heat_from_power);

    const bool has_power = has_meter(log);
    // Utilization shows neither stalls nor how often operands toggle, so those experiments are replayed by power only.
    const std::string experiment = text_attribute(log.trace, "experiment");
    if (has_power && (is_stalled_experiment(experiment) || experiment == "toggle")) return;
    CompareOptions by_load = driven_by(Drive::load);
    if (has_power && is_reference_experiment(experiment)) by_load.activity = 1.0;
    CompareOptions at_logged_clocks = by_load;
    at_logged_clocks.keeps_logged_clocks = true;
    by_load.throttled_clocks = throttled;
    if (const auto seen = replay(log, twin, by_load)) {
        add_rmse(*seen, distances.heat_from_load);
        for (const ClockScore& clock : seen->scores.clocks)
            distances.clock_from_load.add(unless_stopped(*seen, clock.simulated_mean / clock.measured_mean - 1));
    }
    if (const auto seen = has_power ? replay(log, twin, at_logged_clocks) : std::nullopt) {
        for (const RailScore& rail : seen->scores.rails)
            distances.power_from_load.add(unless_stopped(*seen, rail.mape));
    }
}

Distances distances_of(const Node& twin, const std::vector<BoardLog>& logs, const std::vector<std::string>& throttled) {
    Distances distances;
    const auto is_known = [](const BoardLog& log) {
        return has_known_activity(text_attribute(log.trace, "experiment"));
    };
    const bool has_known = std::any_of(logs.begin(), logs.end(), is_known);
    for (const BoardLog& log : logs) {
        // Without a meter, the heat of a campaign's other experiments is a guess, which judges no twin.
        const bool is_guess =
            has_known && !is_known(log) && !has_meter(log) && !text_attribute(log.trace, "experiment").empty();
        if (!is_guess) add_log(log, twin, throttled, distances);
    }
    return distances;
}

std::vector<std::string> throttled_clocks(const Node& twin) {
    const Platform platform = read_platform(yaml::Value{twin});
    std::vector<std::string> names;
    for (const ClockId clock : platform.clocks.ids()) {
        if (can_be_capped(platform.thermal, clock)) names.push_back(platform.clocks[clock].name);
    }
    return names;
}

/// The first way in which `own` is further than `start`; empty if there is none.
std::string how_further(const Distances& own, const Distances& start, const Stages& stages, bool changes_power) {
    struct Measure {
        Distance Distances::*distance;
        bool counts;
        double slack;
        const char* name;
        double scale;
        const char* unit;
    };
    const std::array<Measure, 4> measures{
        {{&Distances::heat_from_power, true, stages.heat ? 0 : slack_k, "temperature", 1, "K RMS"},
         {&Distances::power_from_load, stages.power, changes_power ? 0 : unfitted_power_slack, "power", 100, "%"},
         {&Distances::heat_from_load, true, slack_k, "temperature under their load", 1, "K RMS"},
         {&Distances::clock_from_load, true, clock_slack, "the mean clock under their load", 100, "%"}}};
    for (const Measure& measure : measures) {
        const Distance& after = own.*measure.distance;
        const Distance& before = start.*measure.distance;
        if (!measure.counts || !after.is_further_than(before, measure.slack)) continue;
        const bool shows_in_mean = after.mean() > before.mean();
        const auto text = [&](const Distance& distance) {
            return distance.largest() >= error_of_a_stop
                       ? "a replay that overheats"
                       : fmt::format("{:.2f} {}", measure.scale * (shows_in_mean ? distance.mean() : distance.rms()),
                                     measure.unit);
        };
        return fmt::format("in {} ({}, from {})", measure.name, text(after), text(before));
    }
    return "";
}

/// Erases the key if `from` lacks it.
void copy_key(const Node& from, const std::string& section, const std::string& key, Node& to) {
    const std::string path = section.empty() ? key : section + "." + key;
    if (const Node* value = yaml::find_path(from, path)) {
        yaml::set_path(to, path, *value);
    } else if (Node* parent = section.empty() ? &to : to.find(section)) {
        parent->erase(key);
    }
}

Node with_only(const Stages& stages, const BoardFit& fit) {
    Node twin = fit.document;
    for (const char* section : {"devices", "thermal", "environment"}) copy_key(fit.start, "", section, twin);
    copy_key(stages.power ? fit.document : fit.start, "calibration", "load_activity", twin);
    copy_key(stages.heat ? fit.document : fit.start, "calibration", "power_delay", twin);
    // These stages also add fan levels and zones.
    for (const char* key : {"links", "package", "fan_duty"})
        copy_key(stages.heat ? fit.document : fit.start, "thermal", key, twin);
    copy_key(stages.trips ? fit.document : fit.start, "thermal", "zones", twin);
    for (const FittedValue& value : fit.values) {
        if (stages.has(value.stage)) write_fitted({value}, "", twin);
    }
    return twin;
}

}  // namespace

void revert_if_worse(BoardFit& fit, const std::vector<BoardLog>& logs) {
    // A start that lacks a trip would be handed the throttled clock as its request, so both get the twin's requests.
    std::map<std::vector<std::string>, Distances> of_start;
    // Each stage's reason comes from the last failed choice that had it, which holds the fewest other stages.
    std::map<FitStage, std::string> reasons;
    const auto is_further = [&](const Node& twin, const Stages& stages) {
        const std::vector<std::string> throttled = throttled_clocks(twin);
        const auto [start, is_new] = of_start.try_emplace(throttled);
        if (is_new) start->second = distances_of(fit.start, logs, throttled);
        const bool changes_power = yaml::emit(twin) != yaml::emit(with_only({false, stages.heat, stages.trips}, fit));
        const std::string found =
            how_further(distances_of(twin, logs, throttled), start->second, stages, changes_power);
        if (found.empty()) return false;
        for (const FitStage stage : {FitStage::power, FitStage::heat, FitStage::trips}) {
            if (stages.has(stage)) reasons[stage] = "the fitted twin was no closer to the logs than its start " + found;
        }
        return true;
    };
    Stages kept{false, false, false};
    std::set<std::string> tried;
    for (const Stages& stages : choices) {
        const Node twin = with_only(stages, fit);
        if (!tried.insert(yaml::emit(twin)).second || is_further(twin, stages)) continue;
        kept = stages;
        break;
    }
    if (reasons.empty()) return;
    fit.document = with_only(kept, fit);
    for (FittedValue& value : fit.values) {
        if (value.is_determined && !kept.has(value.stage)) value.revert(reasons.at(value.stage));
    }
    list_undetermined(fit);
}

}  // namespace soctwin
