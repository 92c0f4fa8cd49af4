#include <nlohmann/json.hpp>

#include "api/calibration/calibrate_threads.hpp"
#include "common/text/quantity_text.hpp"

namespace soctwin::api {

Json to_json(const CalibrateThreadsResponse& response) {
    const ThreadFit& fit = response.fit;
    const ThreadScore& score = response.score;
    Json json{{"clock_mhz", in_megahertz(fit.clock)},
              {"costs", Json::object()},
              {"left_open", fit.left_open},
              {"before_error", fit.before.mean()},
              {"fitted_error", fit.after.mean()},
              {"fitted_counts", score.fitted_counts},
              {"held_out", Json::array()}};
    for (const auto& [key, error] : fit.errors) {
        const bool is_time = key == "wake";
        json["costs"][is_time ? "wake_s" : key] = {
            {"value", parse_quantity(response.costs.find(key)->text, is_time ? Dimension::time : Dimension::number)},
            {"relative_error", error}};
    }
    for (std::size_t i = 0; i < score.held_out.size(); ++i) {
        const TimedThreads& each = score.held_out[i];
        json["held_out"].push_back({{"program", each.program},
                                    {"method", name_of(each.mapping.method)},
                                    {"count", each.mapping.threads},
                                    {"time_s", each.time.value()},
                                    {"error", score.errors[i]},
                                    {"baseline_error", score.baseline_errors[i]}});
    }
    if (!score.held_out.empty()) {
        const Distance errors{score.errors};
        json["mean_error"] = errors.mean();
        json["largest_error"] = errors.largest();
    }
    return json;
}

}  // namespace soctwin::api
