#include "cli/commands/board_part.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/commands/comparison_part.hpp"

namespace soctwin::cli {
namespace {

/// The hottest sensor of a log, before and after the fit.
Json overlay_json(const std::string& name, const Comparison& before, Comparison after) {
    constexpr double share = overlays_share / most_board_overlays;
    std::vector<SensorScore>& sensors = after.scores.sensors;
    const auto is_cooler = [](const SensorScore& a, const SensorScore& b) { return a.measured_mean < b.measured_mean; };
    const std::string hottest = std::max_element(sensors.begin(), sensors.end(), is_cooler)->name;
    std::vector<Channel>& residuals = after.scores.residuals;
    const auto is_other = [&](const Channel& channel) {
        return channel.kind != ChannelKind::temperature || channel.name != hottest;
    };
    residuals.erase(std::remove_if(residuals.begin(), residuals.end(), is_other), residuals.end());
    Json traces = comparison_traces(after.measured, after.simulated, after.scores, share);
    traces["before"] = comparison_traces(before.measured, before.simulated, after.scores, share)["simulated"];
    return {{"name", name}, {"traces", traces}};
}

}  // namespace

Json board_part(const api::CalibrateBoardResponse& response) {
    Json overlays = Json::array();
    for (const api::FittedLog& log : response.logs) {
        if (log.before && log.after && overlays.size() < most_board_overlays)
            overlays.push_back(overlay_json(log.record.name, *log.before, *log.after));
    }
    return {{"kind", "board"}, {"result", api::to_json(response)}, {"overlays", overlays}};
}

}  // namespace soctwin::cli
