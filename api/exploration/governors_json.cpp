#include <nlohmann/json.hpp>

#include "api/exploration/frame_limits.hpp"
#include "api/exploration/governors.hpp"
#include "api/simulation/result_json.hpp"

namespace soctwin::api {
namespace {

Json run_json(const GovernorRun& run) {
    Json json{{"governor", run.governor.empty() ? Json() : Json(run.governor)}, {"name", run.name()}};
    json.update(result_json(run.loaded.scenario, run.result));
    json["peak_c"] = run.result.peak_c();
    if (run.loaded.scenario.workload.graph) {
        const Score score = score_of(run.result);
        json.update({{"latency_p99_s", score.latency_s}, {"missed_deadlines", count_json(score.missed_deadlines)}});
    }
    Json& start = json["start_settings"] = Json::array();
    for (const Override& change : run.start) start.push_back(change.key + "=" + change.value.text);
    return json;
}

}  // namespace

Json to_json(const GovernorsResponse& response) {
    const soctwin::Scenario& scenario = response.runs.front().loaded.scenario;
    Json json{{"platform", scenario.platform.name}, {"workload", scenario.workload.name}};
    for (const DeviceId device : response.devices) json["on"].push_back(scenario.platform.devices[device].name);
    for (const GovernorRun& run : response.runs) json["governors"].push_back(run_json(run));
    for (const Objective objective :
         objectives_for(scenario.workload.graph != nullptr, scenario.duration.has_value())) {
        const GovernorRun* best = response.best(objective);
        json["best"][std::string{name_of(objective)}] = best != nullptr ? Json(best->name()) : Json();
    }
    return json;
}

}  // namespace soctwin::api
