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

/// What tells the devices apart in a table with a row for each.
struct DeviceSource {
    enum class Kind {
        none,
        column,
        /// A row's place among those that follow a pause.
        pause,
        /// A row's place among those that follow a repeat of the header.
        header,
    };

    Kind kind = Kind::none;
    std::size_t column = 0;
    double pause_s = 0;
};

/// A format applied to one file's header.
struct ColumnPlan {
    LogFormat format;
    std::optional<std::size_t> time = {};
    /// Of dates, where `time` holds only times of day.
    std::optional<std::size_t> date = {};
    std::optional<std::size_t> workload = {};
    /// Of a battery's status.
    std::optional<std::size_t> status = {};
    DeviceSource device = {};
    std::vector<PlannedColumn> columns = {};

    /// Whether the column is read, but not as a channel.
    bool has_other_use(std::size_t index) const {
        return index == time || index == date || index == workload || index == status ||
               (device.kind == DeviceSource::Kind::column && index == device.column);
    }
};

/// Uses the chosen format, or else a bundled one that the header shows, or else the header's words.
ColumnPlan plan_columns(const TableLayout& layout, const std::optional<LogFormat>& chosen, RowsAre rows,
                        const Place& file, std::vector<std::string>& warnings);

}  // namespace soctwin::logs
