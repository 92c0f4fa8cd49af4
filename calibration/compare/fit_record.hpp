#pragma once

#include "common/trace/capture_quality.hpp"
#include "common/yaml/node.hpp"

// A fitted platform or workload lists its logs under `calibration.data`, so that none is later taken for a check.
namespace soctwin {

struct Log;

/// Identifies a log by its content, whatever its file is called.
struct LogRecord {
    /// For messages.
    std::string name;
    /// Of the file's bytes; for a capture, of its samples.
    std::string sha256;
    /// The checksum of the numbers alone, which an import, an export or another line ending does not change.
    std::string values_sha256 = {};
    /// Every checksum under which a fitted file may list the log: the two above, and those of its source files.
    std::vector<std::string> checksums = {};
    Quality quality = {};
};

LogRecord record_of(const std::string& name, const Log& log);

/// Adds to the document's list. Earlier logs stay on it, since a refit starts from what they gave.
void record_fitted_logs(const std::vector<LogRecord>& logs, yaml::Node& document);

/// Whether a platform or workload was fitted to that log.
bool was_fitted_to(const yaml::Node& document, const LogRecord& log);

/// How a value that was fitted to these logs is marked. A rehearsal's values count as assumed.
yaml::Provenance provenance_of_fit(const std::vector<LogRecord>& logs, const std::string& source);
/// Whether a value is marked so, a rehearsal's too.
bool comes_from_a_fit(const yaml::Provenance& provenance);

}  // namespace soctwin
