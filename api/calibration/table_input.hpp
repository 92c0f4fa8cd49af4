#pragma once

#include "api/listener.hpp"
#include "calibration/logs/timed_runs.hpp"

namespace soctwin::api {

/// Reads a table of runs, and says which of its columns are passed over.
std::vector<TableRow> open_table(const std::filesystem::path& path, const std::optional<std::string>& only_workload,
                                 Listener& listener);

}  // namespace soctwin::api
