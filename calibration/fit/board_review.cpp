#include "calibration/fit/board_review.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "calibration/compare/attributes.hpp"
#include "calibration/compare/compare.hpp"
#include "calibration/fit/distance.hpp"
#include "calibration/fit/power_samples.hpp"
#include "common/error.hpp"
#include "common/yaml/emit.hpp"

namespace soctwin {
namespace {

using yaml::Node;

/// The power model also shares a measured rail among its cores, which moves a temperature by a hair either way.
constexpr double slack_without_heat_k = 0.004;
/// For a replay that ran away, since its errors cover only the time until then.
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

/// The more that is kept, the earlier.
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

/// Each log's RMSE from its power, or where it has none from its load.
Distance in_temperature(const std::vector<BoardLog>& logs, const Node& twin) {
    Distance distance;
    for (const BoardLog& log : logs) {
        std::optional<Comparison> seen = replay(log, twin, {Drive::power, {}, {}, {}});
        if (!seen) seen = replay(log, twin, {Drive::load, {}, {}, {}});
        if (!seen || seen->scores.sensors.empty()) continue;
        distance.add(seen->status.outcome == Outcome::completed ? seen->scores.mean_rmse().value() : error_of_a_stop);
    }
    return distance;
}

/// Each rail's mean error in each log, from its load at the logged clocks.
Distance in_power(const std::vector<BoardLog>& logs, const Node& twin) {
    Distance distance;
    const auto is_power = [](const Channel& channel) { return channel.kind == ChannelKind::power; };
    for (const BoardLog& log : logs) {
        // Utilization does not show that a core stalls or that its operands stand still.
        const std::string experiment = text_attribute(log.trace, "experiment");
        if (is_stalled_experiment(experiment) || experiment == "toggle") continue;
        if (std::none_of(log.trace.channels.begin(), log.trace.channels.end(), is_power)) continue;
        const auto activity = is_reference_experiment(experiment) ? std::optional{1.0} : std::nullopt;
        const std::optional<Comparison> seen = replay(log, twin, {Drive::load, {}, {}, activity, true});
        if (!seen) continue;
        for (const RailScore& rail : seen->scores.rails)
            distance.add(seen->status.outcome == Outcome::completed ? rail.mape : error_of_a_stop);
    }
    return distance;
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
    for (const char* key : {"links", "fan_duty"})
        copy_key(stages.heat ? fit.document : fit.start, "thermal", key, twin);
    copy_key(stages.trips ? fit.document : fit.start, "thermal", "zones", twin);
    for (const FittedValue& value : fit.values) {
        if (stages.has(value.stage)) write_fitted({value}, "", twin);
    }
    return twin;
}

}  // namespace

void take_back_what_is_worse(BoardFit& fit, const std::vector<BoardLog>& logs) {
    const Distance start_temperature = in_temperature(logs, fit.start);
    const Distance start_power = in_power(logs, fit.start);
    std::string reason;
    const auto is_further = [&](const Node& twin, const Stages& stages) {
        std::string found;
        if (const Distance own = in_temperature(logs, twin);
            own.is_further_than(start_temperature, stages.heat ? 0 : slack_without_heat_k)) {
            found = fmt::format("in temperature ({:.2f} K RMS, from {:.2f})", own.mean(), start_temperature.mean());
        } else if (const Distance power = stages.power ? in_power(logs, twin) : start_power;
                   power.is_further_than(start_power)) {
            found = fmt::format("in power ({:.1f} %, from {:.1f})", 100 * power.mean(), 100 * start_power.mean());
        }
        if (reason.empty() && !found.empty())
            reason = "the fitted twin was no closer to the logs than its start " + found;
        return !found.empty();
    };
    Stages kept{false, false, false};
    std::set<std::string> tried;
    for (const Stages& stages : choices) {
        const Node twin = with_only(stages, fit);
        if (!tried.insert(yaml::emit(twin)).second || is_further(twin, stages)) continue;
        kept = stages;
        break;
    }
    if (reason.empty()) return;
    fit.document = with_only(kept, fit);
    for (FittedValue& value : fit.values) {
        if (value.is_determined && !kept.has(value.stage)) value.take_back(reason);
    }
    list_undetermined(fit);
}

}  // namespace soctwin
