#pragma once

#include <functional>

#include "calibration/compare/fit_record.hpp"
#include "calibration/logs/log.hpp"

// Every log that is scored or fitted is opened here, so that all are checked alike.
namespace soctwin {

struct Measurement {
    LogRecord record;
    Trace trace;
};

/// Which logs a command accepts.
struct Admission {
    Need need = Need::samples;
    bool is_rehearsal = false;
    LogOptions reading = {};
    /// Told of each caveat, each capture that is left out and each fault in a log.
    std::function<void(const std::string&)> warn = [](const std::string&) {};
};

/// Throws an InputError if the log does not meet the need.
Measurement open_measurement(const std::string& path, const Admission& admission);

/// Whether the path is a folder of captures, and not one log.
bool is_campaign(const std::filesystem::path& path);

/// The folders in a campaign's that have a capture's tables but not its header, by name.
std::vector<std::filesystem::path> headless_captures_in(const std::filesystem::path& folder);

/// Opens a campaign's captures in turn, and leaves out those that are incomplete or do not meet the need.
/// Returns why each was left out.
std::vector<std::string> visit_captures(const std::vector<std::filesystem::path>& captures, const Admission& admission,
                                        const std::function<void(Measurement)>& visit);

/// The logs to fit. A campaign's folder gives its captures of `experiment`, or of any if that is empty, less those
/// that it keeps back as checks. Throws an InputError if a path gives none.
void visit_logs_to_fit(const std::vector<std::string>& paths, const std::string& experiment, const Admission& admission,
                       const std::function<void(Measurement)>& visit);

}  // namespace soctwin
