#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "api/json.hpp"
#include "api/listener.hpp"
#include "calibration/fit/thread_fit.hpp"
#include "common/yaml/node.hpp"

namespace soctwin::api {

struct CalibrateThreadsRequest {
    /// What 'soctwin-bridge threads' wrote.
    std::filesystem::path runs;
    /// The bundled name or the file of the platform that the runs were made on.
    std::string platform;
    /// The CPU's clock during the runs. By default it is the platform's fastest.
    std::optional<Hertz> clock;
    /// A platform file to write, which extends that platform with the fitted costs.
    std::optional<std::filesystem::path> output;
};

struct CalibrateThreadsResponse {
    ThreadRuns runs;
    ThreadFit fit;
    ThreadScore score;
    /// The costs that the runs determine, rounded as a platform's `runtime.threads` holds them.
    yaml::Node costs;
};

/// Fits what it costs to create, wake and feed a thread.
CalibrateThreadsResponse calibrate_threads(const CalibrateThreadsRequest& request, Listener& listener);

Json to_json(const CalibrateThreadsResponse& response);

}  // namespace soctwin::api
