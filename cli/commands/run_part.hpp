#pragma once

#include <optional>
#include <string>

#include "calibration/logs/log.hpp"
#include "common/console/program.hpp"

// The parts of a page that `report` makes from traces.
namespace soctwin::cli {

/// A simulated HDF5 trace stays on disk and is read in blocks, since it can be larger than the memory.
struct NamedRun {
    std::string path;
    /// Only its header, if the trace is on disk.
    Trace trace;
    bool is_on_disk = false;
};

NamedRun open_run(const std::string& path, const LogOptions& options);

/// `share` is this run's part of the page.
Json run_part(const NamedRun& run, double share);

/// Absent unless one is measured and one simulated, and they have a channel in common.
std::optional<Json> side_by_side_part(const NamedRun& first, const NamedRun& second);

}  // namespace soctwin::cli
