#include <nlohmann/json.hpp>

#include "api/calibration/calibrate_board.hpp"
#include "api/caveats_json.hpp"

namespace soctwin::api {
namespace {

Json rmse_json(const std::optional<Comparison>& comparison) {
    return comparison ? Json(comparison->scores.mean_rmse().value()) : Json();
}

Json parameter_json(const FittedValue& value, const yaml::Node& start) {
    Json json{{"name", value.key},
              {"value", value.value},
              {"error", value.error},
              {"text", value.value_text()},
              {"error_text", value.error_text()}};
    if (const yaml::Node* before = yaml::find_path(start, value.key); before != nullptr && !before->text.empty()) {
        const bool is_share = value.dimension == Dimension::number;
        json["before"] = parse_quantity(before->text, is_share ? Dimension::fraction : value.dimension);
        json["before_text"] = before->text;
    }
    return json;
}

}  // namespace

Json to_json(const CalibrateBoardResponse& response) {
    Json json{{"logs", Json::array()},
              {"parameters", Json::array()},
              {"undetermined", Json::array()},
              {"caveats", caveats_json(response.quality)}};
    for (const FittedValue& value : response.fit.values) {
        if (value.is_determined) {
            json["parameters"].push_back(parameter_json(value, response.fit.start));
        } else {
            json["undetermined"].push_back(
                {{"name", value.key}, {"experiment", value.experiment}, {"reason", value.reason}});
        }
    }
    for (const FittedLog& log : response.logs) {
        json["logs"].push_back({{"log", log.record.name},
                                {"sha256", log.record.sha256},
                                {"caveats", caveats_json(log.record.quality)},
                                {"rmse_c", rmse_json(log.after)},
                                {"before_rmse_c", rmse_json(log.before)}});
    }
    return json;
}

}  // namespace soctwin::api
