#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "calibration/logs/column_plan.hpp"

namespace soctwin::logs {

struct TableColumn {
    ColumnRule rule;
    /// One per row, scaled; NaN where there is none.
    std::vector<double> values;
};

/// A text log's rows as numbers, before any is judged as a measurement.
struct LogTable {
    Place place;
    LogFormat format;
    /// One per row.
    std::vector<int> lines;
    /// The time column as written, in seconds; empty if there is none.
    std::vector<double> time_s;
    /// Empty if no column names them.
    std::vector<std::string> workloads;
    std::vector<TableColumn> columns;
    LogNotes notes;
};

/// Currents come back as power.
LogTable read_log_table(const std::filesystem::path& path, const LogOptions& options, RowsAre rows);

}  // namespace soctwin::logs
