#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "api/calibration/log_access.hpp"
#include "api/json.hpp"
#include "api/listener.hpp"
#include "calibration/compare/compare.hpp"
#include "calibration/fit/board_fit.hpp"

namespace soctwin::api {

struct CalibrateBoardRequest {
    /// Text logs, captures, campaigns' folders or HDF5 traces, all of one board.
    std::vector<std::string> logs;
    LogAccess access;
    /// A bundled name or a file to start from. Without one, a platform is built from the logs' channels.
    std::optional<std::string> platform;
    /// Only the values at or below these dotted keys may change. All may if it is empty.
    std::vector<std::string> only;
    /// The platform file to write. It may be the one that the fit starts from.
    std::filesystem::path output;
    /// How many of the logs' replays keep their traces, which are large.
    std::size_t kept_traces = 0;

    bool refits_in_place() const;
};

/// A fitted log, with its temperatures as its power predicts them before and after the fit.
struct FittedLog {
    LogRecord record;
    /// Absent for a log that has no power or no temperatures.
    std::optional<Comparison> before;
    std::optional<Comparison> after;
};

struct CalibrateBoardResponse {
    BoardFit fit;
    std::vector<FittedLog> logs;
    /// The caveats of all the logs.
    Quality quality;
};

/// Fits a board's thermal network, power, trips and memory to its logs, and writes the platform.
CalibrateBoardResponse calibrate_board(const CalibrateBoardRequest& request, Listener& listener);

Json to_json(const CalibrateBoardResponse& response);

}  // namespace soctwin::api
