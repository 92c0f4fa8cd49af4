#include "cli/commands/comparison_part.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "calibration/compare/signals.hpp"
#include "cli/report/thinned_trace.hpp"
#include "common/trace/channel_names.hpp"

namespace soctwin::cli {
namespace {

/// The channels that were scored, and what shows when the twin throttled.
Trace scored_part(const Trace& trace, const Scores& scores, TraceOrigin drawn_as) {
    Trace part{{drawn_as, {}, {}}, {}, trace.spans};
    for (const Channel& residual : scores.residuals) {
        for (const std::string& name : {residual.name, residual.name + requested_suffix}) {
            if (const Channel* channel = trace.find(residual.kind, name)) part.channels.push_back(*channel);
        }
    }
    return part;
}

/// A twin that was read as seldom as the board is drawn as the board is, or equal samples would seem a step apart.
TraceOrigin twin_drawn_as(const Trace& simulated, const Scores& scores) {
    const auto is_finer = [&](const Channel& residual) {
        const Channel* twin = simulated.find(residual.kind, residual.name);
        return twin != nullptr && 2 * usual_step(twin->time_s) <= usual_step(residual.time_s);
    };
    return std::any_of(scores.residuals.begin(), scores.residuals.end(), is_finer) ? TraceOrigin::simulated
                                                                                   : TraceOrigin::measured;
}

/// Adds the signed error of the sample that is furthest from the log, and its time.
void add_worst(Json& score, const std::string& key, const Scores& scores, ChannelKind kind, const std::string& name) {
    for (const Channel& residual : scores.residuals) {
        if (residual.kind != kind || residual.name != name || residual.value.empty()) continue;
        const auto is_nearer = [](double a, double b) { return std::abs(a) < std::abs(b); };
        // The first sample of power is the mean of a time before the run.
        const int skipped = kind == ChannelKind::power && residual.value.size() > 1 ? 1 : 0;
        const auto worst = std::max_element(residual.value.begin() + skipped, residual.value.end(), is_nearer);
        score[key] = *worst;
        score["worst_at_s"] = residual.time_s[static_cast<std::size_t>(worst - residual.value.begin())];
    }
}

}  // namespace

Json scores_json(const Scores& scores) {
    Json json{{"sensors", Json::object()}, {"rails", Json::object()}, {"clocks", Json::object()}};
    for (const SensorScore& sensor : scores.sensors) {
        json["sensors"][sensor.name] = {{"rmse_c", sensor.rmse.value()},
                                        {"max_c", sensor.worst.value()},
                                        {"measured_mean_c", sensor.measured_mean.value()},
                                        {"simulated_mean_c", sensor.simulated_mean.value()}};
        add_worst(json["sensors"][sensor.name], "worst_k", scores, ChannelKind::temperature, sensor.name);
    }
    for (const RailScore& rail : scores.rails) {
        json["rails"][rail.name] = {{"mape", rail.mape},
                                    {"energy_error", rail.energy_error},
                                    {"measured_mean_w", rail.measured_mean.value()},
                                    {"simulated_mean_w", rail.simulated_mean.value()}};
        add_worst(json["rails"][rail.name], "worst_w", scores, ChannelKind::power, rail.name);
    }
    for (const ClockScore& clock : scores.clocks) {
        json["clocks"][clock.name] = {{"mape", clock.mape},
                                      {"measured_mean_mhz", in_megahertz(clock.measured_mean)},
                                      {"simulated_mean_mhz", in_megahertz(clock.simulated_mean)}};
        add_worst(json["clocks"][clock.name], "worst_mhz", scores, ChannelKind::frequency, clock.name);
    }
    return json;
}

Json comparison_traces(const Trace& measured, const Trace& simulated, const Scores& scores, double share) {
    return {
        {"measured", ThinnedTrace{scored_part(measured, scores, TraceOrigin::measured)}.json(share / 3)},
        {"simulated", ThinnedTrace{scored_part(simulated, scores, twin_drawn_as(simulated, scores))}.json(share / 3)},
        {"residual", ThinnedTrace{Trace{{}, scores.residuals, {}}}.json(share / 3)}};
}

}  // namespace soctwin::cli
