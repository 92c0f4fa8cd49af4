#include <nlohmann/json.hpp>

#include "api/calibration/validate.hpp"
#include "api/caveats_json.hpp"
#include "api/optional_json.hpp"

namespace soctwin::api {

Json to_json(const ValidateResponse& response) {
    Json json{{"margin", response.margin}, {"checks", Json::array()}};
    for (const Check& check : response.checks) {
        json["checks"].push_back({{"name", check.name},
                                  {"protocol", check.protocol},
                                  {"unit", name_of(check.unit)},
                                  {"error", or_null(check.error)},
                                  {"baseline", or_null(check.baseline)},
                                  {"baseline_protocol", check.baseline_protocol},
                                  {"limit", or_null(check.limit)},
                                  {"recorded", or_null(check.recorded)},
                                  {"status", name_of(check.status)},
                                  {"note", check.note},
                                  {"signed_errors", check.signed_errors},
                                  {"caveats", caveats_json(check.quality)}});
        for (const RunFigure& run : check.runs) {
            Json& own = json["checks"].back()["runs"].emplace_back(Json{{"name", run.log}, {"error", run.error}});
            if (run.time)
                own.update({{"measured_s", run.time->measured.value()}, {"simulated_s", run.time->simulated.value()}});
        }
        for (const Prediction& point : check.predictions.points) {
            json["checks"].back()["points_unit"] = check.predictions.unit;
            json["checks"].back()["points"].push_back(
                {{"label", point.label}, {"measured", point.measured}, {"predicted", point.predicted}});
        }
    }
    return json;
}

}  // namespace soctwin::api
