#pragma once

#include "api/listener.hpp"
#include "calibration/compare/measurements.hpp"

namespace soctwin::api {

/// How an operation reads its logs, and which it accepts.
struct LogAccess {
    /// A bundled log format or a format file. Without one, a text log's header decides.
    std::optional<std::string> format;
    /// Accepts captures from a stand-in board, and marks the results as no measurement.
    bool is_rehearsal = false;
};

/// The listener must outlive the result.
inline Admission admission(const LogAccess& access, Need need, Listener& listener) {
    return {need, access.is_rehearsal, {access.format}, [&listener](const std::string& text) { listener.warn(text); }};
}

}  // namespace soctwin::api
