#include <nlohmann/json.hpp>

#include "api/exploration/classify.hpp"
#include "api/simulation/result_json.hpp"

namespace soctwin::api {

Json to_json(const ClassifyResponse& response) {
    Json json{{"platform", response.scenario.platform.name},
              {"workload", response.scenario.workload.name},
              {"corun_indicator", response.classification.corun_indicator},
              {"device_indicator", response.classification.device_indicator},
              {"class", name_of(response.classification.kind)}};
    for (std::size_t step = 0; step < response.runs.size(); ++step) {
        const Result& run = response.runs.at(step);
        json["splits"].push_back(
            {{"cpu_share", response.cpu_share(step)}, {"time_s", run.time_s}, {"energy_j", run.energy_j}});
        add_sustained(json["splits"].back(), run.sustained);
    }
    add_trust_json(response.trust, json);
    return json;
}

}  // namespace soctwin::api
