#pragma once

#include "api/listener.hpp"
#include "calibration/compare/table_runs.hpp"

namespace soctwin::api {

struct TableInput {
    LogRecord record;
    std::vector<TableRow> rows;
};

/// Reads a table of runs, and says which of its columns are passed over.
TableInput open_table(const std::filesystem::path& path, const std::optional<std::string>& only_workload,
                      Listener& listener);

}  // namespace soctwin::api
