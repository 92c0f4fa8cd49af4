#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "api/json.hpp"
#include "api/listener.hpp"
#include "calibration/validate/check.hpp"
#include "common/overrides.hpp"

namespace soctwin::api {

struct ValidateRequest {
    /// A user's suite file. Without one, the bundled checks run.
    std::optional<std::filesystem::path> suite;
    /// The folder of public data sets. Without it, the bundled checks that need one are skipped.
    std::optional<std::filesystem::path> data;
    /// If there are any, only the checks whose names start with one of them run.
    std::vector<std::string> only;
    /// Changes to the platforms. Their keys start with "platform.".
    Overrides overrides;
    /// Whether a skipped check fails.
    bool requires_all = false;
    /// Whether to record the figures that are within their limits.
    bool updates_baseline = false;
    /// Accepts captures from a stand-in board, and marks the results as no measurement.
    bool is_rehearsal = false;
};

struct ValidateResponse {
    std::vector<Check> checks;
    /// How far a figure may move from the recorded one.
    double margin = 0;

    bool has_failed() const { return count_of(checks, Check::Status::fail) > 0; }
};

/// Checks the twin's accuracy against its limits and its recorded figures.
ValidateResponse validate(const ValidateRequest& request, Listener& listener);

Json to_json(const ValidateResponse& response);

/// Fits every bundled parameter afresh from the public data sets in `data`, and rewrites the bundled files.
void calibrate_shipped(const std::filesystem::path& data, Listener& listener);

}  // namespace soctwin::api
