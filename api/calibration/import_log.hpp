#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "api/json.hpp"
#include "api/listener.hpp"
#include "calibration/logs/alignment.hpp"

namespace soctwin::api {

/// A log on another clock, to line up with the first and add to it.
struct SecondLog {
    std::filesystem::path path;
    std::optional<std::string> format;
    /// When it starts in the first log. Without this, the offset is searched for.
    std::optional<Seconds> offset;
};

struct ImportRequest {
    /// A text log, a capture folder or an HDF5 trace.
    std::filesystem::path log;
    /// A bundled log format or a format file. Without one, a text log's header decides.
    std::optional<std::string> format;
    std::optional<SecondLog> second_log;
    /// The HDF5 trace to write. Without one, the log is only checked.
    std::optional<std::filesystem::path> output;
};

struct ImportResponse {
    Log log;
    /// When the second log starts in the first, if there is one.
    std::optional<Seconds> offset;
    /// How that offset was found, unless the request gave it.
    std::optional<Alignment> alignment;
};

/// Turns a board's log into a trace, and rejects its sensor faults.
ImportResponse import_log(const ImportRequest& request, Listener& listener);

Json to_json(const ImportResponse& response);

}  // namespace soctwin::api
