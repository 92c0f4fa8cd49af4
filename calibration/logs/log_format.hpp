#pragma once

#include <optional>
#include <string>
#include <vector>

#include "calibration/logs/log_units.hpp"
#include "common/files/bundle.hpp"

namespace soctwin {

inline constexpr Shelf log_format_shelf{"log format", "configs/log-formats"};

namespace logs {

struct ColumnRule {
    /// The header's text. One '*' stands for any text, which replaces the '*' in `name`.
    std::string column;
    std::string name;
    /// Never null, and gives the channel's kind.
    const LogUnit* unit = nullptr;
    /// Where a running total starts again from 0, in the column's unit.
    std::optional<double> wraps_at = {};
};

struct TimeRule {
    std::string column;
    /// Null if no column holds time.
    const LogUnit* unit = nullptr;
    /// The column holds each row's length in place of its time.
    bool is_duration = false;
    /// For a log without time.
    std::optional<Seconds> period = {};
};

/// The clock that each of a rail's voltages stands for.
struct ClockTable {
    struct Point {
        Volts voltage;
        Hertz frequency;
    };

    std::string rail;
    std::vector<Point> points;
};

/// What a text log's columns mean. docs/logs.md describes the file.
struct LogFormat {
    std::string name;
    /// A header that has all these columns is in this format.
    std::vector<std::string> recognise;
    /// Whether it is recognised in YAML lists, in place of a table.
    bool is_lists = false;
    TimeRule time;
    /// The column that names each row's workload; empty if there is none.
    std::string workload;
    /// '.' or ','; without one the numbers must show it.
    std::optional<char> decimal_mark;
    std::vector<ColumnRule> columns;
    std::vector<std::string> ignore;
    std::vector<ClockTable> clocks;
    /// Shown whenever the format is used.
    std::string warning;
};

LogFormat load_log_format(const std::string& name_or_path);

/// The bundled format that names most of the header's columns in `recognise`, if any does in full.
std::optional<LogFormat> recognise_format(const std::vector<std::string>& header, bool is_lists);

/// A header's text without case, spaces and punctuation, which differ between copies of one log.
std::string column_key(std::string_view text);

/// What the pattern's '*' stood for, or "" if it has none; nothing if the column does not match.
std::optional<std::string> match_column(std::string_view pattern, std::string_view column);

}  // namespace logs
}  // namespace soctwin
