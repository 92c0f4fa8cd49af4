#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "calibration/logs/column_plan.hpp"

namespace soctwin::logs {

struct TableColumn {
    ColumnRule rule;
    /// Scaled; NaN where there is none. One per row, unless the table is sparse.
    std::vector<double> values;
    /// In a sparse table, each value's row.
    std::vector<std::uint32_t> rows = {};

    std::size_t row_of(std::size_t value) const { return rows.empty() ? value : rows[value]; }
    ChannelKind kind() const { return *rule.unit->kind; }
    bool is_current() const { return rule.unit->reading == Reading::current; }
    /// The size that a tenth of the values other than 0 exceed; 0 if there are none.
    double usual_size() const;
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
    bool has_battery_status = false;
    /// The rows in which a battery was on its charger.
    std::vector<std::size_t> charger_rows;
    /// The rows in which its status was "Unknown", in rising order.
    std::vector<std::size_t> unknown_status_rows;
    std::vector<TableColumn> columns;
    /// Whether each column has values in only some rows, as in a log of events. A table of runs never is.
    bool is_sparse = false;
    LogNotes notes;
};

/// Currents come back as power.
LogTable read_log_table(const std::filesystem::path& path, const LogOptions& options, RowsAre rows);

}  // namespace soctwin::logs
