#pragma once

#include <optional>
#include <string>
#include <vector>

#include "calibration/logs/log.hpp"
#include "calibration/logs/log_format.hpp"
#include "calibration/logs/table_layout.hpp"

namespace soctwin::logs {

/// Whether a log is read as a time series, or as a table with one run to a row, which needs no time.
enum class RowsAre { moments, runs };

struct PlannedColumn {
    std::size_t index = 0;
    /// With the header's own text and the channel's full name.
    ColumnRule rule;
};

/// A format applied to one file's header.
struct ColumnPlan {
    LogFormat format;
    std::optional<std::size_t> time;
    std::optional<std::size_t> workload;
    std::vector<PlannedColumn> columns;
};

/// Uses the format that `options` names, or else a bundled one that the header shows, or else the header's words.
ColumnPlan plan_columns(const TableLayout& layout, const LogOptions& options, RowsAre rows, const Place& file,
                        std::vector<std::string>& warnings);

}  // namespace soctwin::logs
