#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "api/calibration/log_access.hpp"
#include "api/calibration/twin_request.hpp"
#include "api/json.hpp"
#include "api/listener.hpp"

namespace soctwin::api {

struct CompareLogRequest {
    /// A text log, a capture or an HDF5 trace.
    std::filesystem::path log;
    LogAccess access;
    TwinRequest twin;
    /// A workload in place of the capture's, such as a fitted one.
    std::optional<std::string> workload;
    /// Where to write the simulated trace. It is not written if the twin stops before the log's end.
    std::optional<std::filesystem::path> output;
};

struct CompareLogResponse {
    Twin twin;
    ComparedRun run;
};

/// Replays a board's log on the twin, and scores each channel.
CompareLogResponse compare_log(const CompareLogRequest& request, Listener& listener);

Json to_json(const CompareLogResponse& response);

/// The JSON of one comparison, or of the median of several.
Json comparison_json(const Comparison& comparison, const Quality& quality, bool was_fitted);

/// Its keys `sensors`, `rails` and `clocks`.
Json scores_json(const Scores& scores);

}  // namespace soctwin::api
