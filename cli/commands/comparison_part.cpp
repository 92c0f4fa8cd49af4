#include "cli/commands/comparison_part.hpp"

#include <nlohmann/json.hpp>

#include "cli/report/thinned_trace.hpp"
#include "common/trace/channel_names.hpp"

namespace soctwin::cli {
namespace {

/// The channels that were scored, and what shows when the twin throttled.
Trace scored_part(const Trace& trace, const Scores& scores) {
    Trace part{{}, {}, trace.spans};
    for (const Channel& residual : scores.residuals) {
        for (const std::string& name : {residual.name, residual.name + requested_suffix}) {
            if (const Channel* channel = trace.find(residual.kind, name)) part.channels.push_back(*channel);
        }
    }
    return part;
}

}  // namespace

Json scores_json(const Scores& scores) {
    Json json{{"sensors", Json::object()}, {"rails", Json::object()}, {"clocks", Json::object()}};
    for (const SensorScore& sensor : scores.sensors) {
        json["sensors"][sensor.name] = {{"rmse_c", sensor.rmse.value()},
                                        {"max_c", sensor.worst.value()},
                                        {"measured_mean_c", sensor.measured_mean.value()},
                                        {"simulated_mean_c", sensor.simulated_mean.value()}};
    }
    for (const RailScore& rail : scores.rails) {
        json["rails"][rail.name] = {{"mape", rail.mape},
                                    {"energy_error", rail.energy_error},
                                    {"measured_mean_w", rail.measured_mean.value()},
                                    {"simulated_mean_w", rail.simulated_mean.value()}};
    }
    for (const ClockScore& clock : scores.clocks) {
        json["clocks"][clock.name] = {{"mape", clock.mape},
                                      {"measured_mean_mhz", in_megahertz(clock.measured_mean)},
                                      {"simulated_mean_mhz", in_megahertz(clock.simulated_mean)}};
    }
    return json;
}

Json comparison_traces(const Trace& measured, const Trace& simulated, const Scores& scores, double share) {
    return {{"measured", ThinnedTrace{scored_part(measured, scores)}.json(share / 3)},
            {"simulated", ThinnedTrace{scored_part(simulated, scores)}.json(share / 3)},
            {"residual", ThinnedTrace{Trace{{}, scores.residuals, {}}}.json(share / 3)}};
}

}  // namespace soctwin::cli
