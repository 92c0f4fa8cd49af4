#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "api/calibration/compare_log.hpp"
#include "api/caveats_json.hpp"

namespace soctwin::api {
namespace {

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

Json comparison_json(const Comparison& comparison, const Quality& quality, bool was_fitted) {
    Json document{{"drive", name_of(comparison.drive)},      {"status", name_of(comparison.status.outcome)},
                  {"caveats", caveats_json(quality)},        {"was_fitted", was_fitted},
                  {"ambient_c", comparison.ambient.value()}, {"time", {{"error", nullptr}}}};
    document.update(scores_json(comparison.scores));
    if (const auto& time = comparison.time) {
        document["time"] = {
            {"error", time->error()}, {"measured_s", time->measured.value()}, {"simulated_s", time->simulated.value()}};
    }
    return document;
}

Json to_json(const CompareLogResponse& response) {
    return comparison_json(response.run.comparison, response.run.log.quality, response.run.was_fitted);
}

}  // namespace soctwin::api
