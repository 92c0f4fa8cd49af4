#include <nlohmann/json.hpp>

#include "api/calibration/compare_campaign.hpp"
#include "api/calibration/compare_log.hpp"
#include "api/caveats_json.hpp"
#include "api/optional_json.hpp"

namespace soctwin::api {

Json to_json(const CompareCampaignResponse& response) {
    Json json{{"time", {{"mape", or_null(response.held_out_time_error)}}},
              {"temperature", {{"rmse_c", or_null(response.held_out_rmse)}}},
              {"energy", {{"mape", or_null(response.held_out_energy_error)}}},
              {"caveats", caveats_json(response.quality)},
              {"experiments", Json::array()},
              {"runs", Json::array()},
              {"left_out", response.left_out}};
    for (const ComparedExperiment& each : response.experiments) {
        const Experiment& experiment = each.experiment;
        Json& summary = json["experiments"].emplace_back(Json{{"name", experiment.name},
                                                              {"role", experiment.is_check ? "check" : "fit"},
                                                              {"repeats", each.repeats},
                                                              {"workload", or_null(experiment.workload)}});
        summary.update(comparison_json(each.median, each.quality, each.was_fitted));
        for (const ComparedRun& run : each.runs) {
            Json& own = json["runs"].emplace_back(Json{{"name", run.log.name}, {"experiment", experiment.name}});
            own.update(comparison_json(run.comparison, run.log.quality, run.was_fitted));
        }
    }
    return json;
}

}  // namespace soctwin::api
