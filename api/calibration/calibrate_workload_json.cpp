#include <nlohmann/json.hpp>

#include "api/calibration/calibrate_workload.hpp"
#include "api/caveats_json.hpp"

namespace soctwin::api {

Json to_json(const CalibrateWorkloadResponse& response) {
    const PerDevice<std::string>& devices = response.devices;
    Json json{{"setup", response.setup},
              {"factors", Json::array()},
              {"unchanged", response.unchanged},
              {"caveats", caveats_json(response.quality)}};
    for (const auto& [part, fitted] : response.fit) {
        const Correction& value = fitted.correction;
        json["factors"].push_back({{"device", devices[part.device]},
                                   {"kernel", part.kernel},
                                   {"compute", value.compute},
                                   {"compute_error", value.compute * fitted.compute_error},
                                   {"stall", value.stall},
                                   {"stall_error", value.stall * fitted.stall_error},
                                   {"traffic", value.traffic},
                                   {"overlap", value.overlap},
                                   {"activity", fitted.has_activity ? Json(value.activity) : Json()}});
    }
    for (const FittedKernelTime& time : response.times) {
        json["runs"].push_back({{"run", time.run},
                                {"device", devices[time.part.device]},
                                {"kernel", time.part.kernel},
                                {"measured_s", time.measured.value()},
                                {"before_s", time.before.value()},
                                {"fitted_s", time.fitted.value()}});
    }
    return json;
}

}  // namespace soctwin::api
