#include <nlohmann/json.hpp>

#include "api/calibration/calibrate_counters.hpp"

namespace soctwin::api {
namespace {

Json score_json(const CounterScore& score, const char* protocol) {
    return {{"mape", score.mape},
            {"baseline_mape", score.baseline_mape},
            {"protocol", protocol},
            {"runs", score.runs},
            {"workloads", score.workloads},
            {"worst_workload", {{"name", score.worst_workload}, {"mape", score.worst_workload_mape}}}};
}

}  // namespace

Json to_json(const CalibrateCountersResponse& response) {
    Json sets = Json::array();
    for (const ScoredSet& set : response.fit.sets) {
        sets.push_back({{"counters", response.names_of(set.counters)}, {"mape", set.error}});
    }
    const Json folds = score_json(response.folds, "folds by workload, counters chosen inside each fold");
    return {{"device", response.table.device},
            {"counters", response.chosen_counters()},
            {"meets_max_error", response.meets_max_error},
            {"train", score_json(response.train, "the runs that were fitted")},
            {"cross_validation", folds},
            {"test", response.test ? score_json(*response.test, "the runs of --test") : folds},
            {"sets", sets},
            {"rejected", response.table.notes.rejected.total()}};
}

}  // namespace soctwin::api
