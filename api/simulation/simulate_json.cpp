#include <nlohmann/json.hpp>

#include "api/simulation/result_json.hpp"
#include "api/simulation/simulate.hpp"

namespace soctwin::api {

Json to_json(const SimulateResponse& response) {
    Json json = result_json(response.scenario, response.result);
    add_trust_json(response.trust, json);
    return json;
}

}  // namespace soctwin::api
