#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "calibration/logs/log_units.hpp"
#include "calibration/logs/text_pattern.hpp"
#include "common/files/bundle.hpp"

namespace soctwin {

inline constexpr BundleFolder log_format_folder{"log format", "configs/log-formats"};

namespace logs {

/// In a channel's name, this stands for the device that a table's row is of.
inline constexpr std::string_view device_field = "{device}";

struct ColumnRule {
    /// The header's text, or a pattern's field. One '*' stands for any text, which replaces the '*' in `name`.
    std::string column;
    /// A field in braces stands for its text in each row.
    std::string name;
    /// Never null, and gives the channel's kind.
    const LogUnit* unit = nullptr;
    /// Where a running total starts again from 0, in the column's unit.
    std::optional<double> wraps_at = {};
    /// What some versions of the tool write in place of `unit`. The values' size tells which.
    std::vector<const LogUnit*> other_units = {};
    /// The supply, for a current that has no voltage in the log.
    std::optional<Volts> voltage = {};
    /// Whether it yields to another column that gives the same channel.
    bool is_fallback = false;
    /// Whether a battery measures this current or power, so that a charger hides what the board draws.
    bool is_battery = false;
};

struct TimeRule {
    std::string column;
    /// Null if no column holds time.
    const LogUnit* unit = nullptr;
    /// The column holds each row's length in place of its time.
    bool is_duration = false;
    /// For a log without time.
    std::optional<Seconds> period = {};
    /// Whether the period is only a guess, such as the tool's default.
    bool is_period_assumed = false;
    /// Whether the first row's counts started at time 0.
    bool counts_from_zero = false;
    /// Of written times, for date::parse.
    std::vector<std::string> formats = {};
    /// The column is in `slow_unit` if its rows would otherwise be `slow_period` or more apart.
    const LogUnit* slow_unit = nullptr;
    Seconds slow_period = {};
};

/// For a table with a row for each device.
struct DeviceRule {
    /// The first of these that the log has names each row's device.
    std::vector<std::string> columns;
    /// Whether a row for all devices together comes before theirs.
    bool has_summary = false;
};

enum class Layout {
    table,
    /// YAML lists.
    lists,
    /// Each line matches one pattern.
    lines,
    /// Each cell names itself and matches one pattern, after an optional time stamp.
    cells,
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

/// What a text log's columns mean. docs/reference/logs.md describes the file.
struct LogFormat {
    std::string name;
    /// For messages: the lines of a format file that reads a log as this format does.
    std::string as_file;
    /// A log is in this format if it has one of each item's columns, or a line for one of each item's patterns.
    std::vector<std::vector<std::string>> recognise;
    std::vector<std::vector<TextPattern>> recognised_lines;
    Layout layout = Layout::table;
    std::vector<TextPattern> patterns;
    /// By field: the patterns of the items in a list.
    std::map<std::string, std::vector<TextPattern>> items;
    TimeRule time;
    DeviceRule device;
    /// Whether a row may stop after its last filled cell.
    bool allows_short_rows = false;
    /// The column that names each row's workload; empty if there is none.
    std::string workload;
    /// '.' or ','; without one the numbers must show it.
    std::optional<char> decimal_mark;
    std::vector<ColumnRule> columns;
    std::vector<std::string> ignore;
    std::map<std::pair<ChannelKind, std::string>, std::string> renamed;
    /// The name of a meter's output if it is the only one that is ever on; empty to leave the names alone.
    std::string only_rail;
    /// What the tool writes for a temperature sensor that is switched off.
    std::optional<double> sensor_off;
    /// Whether 0 W can mean that a meter did not answer.
    bool has_drop_outs = true;
    /// The sign of what the board draws, 1 or -1, in a current or a power. Without one the values must show it.
    std::optional<double> drawn_sign;
    std::vector<ClockTable> clocks;
    /// What the fan is taken to have done in a log that does not record it. Without one it follows its trips.
    std::optional<double> fan_duty;
    /// Shown whenever the format is used.
    std::string warning;

    bool has_patterns() const { return layout == Layout::lines || layout == Layout::cells; }
    /// Whether the patterns pick their lines from among others, as events from a trace.
    bool picks_events() const;
};

/// The forms of dates and of times of day that any log may use, for date::parse.
struct TimeFormats {
    std::vector<std::string> dates;
    std::vector<std::string> times;
};

LogFormat load_log_format(const std::string& name_or_path);

/// These two are read once.
const std::vector<LogFormat>& bundled_formats();
const TimeFormats& common_time_formats();

/// The bundled format with the most items in `recognise` that the header has in full. Null if there is none.
const LogFormat* recognise_format(const std::vector<std::string>& header, Layout layout);

/// Text from a log made fit for a channel's name: in lower case, with '_' for each run of other marks than '-'.
std::string as_name(std::string_view text);
/// Whether the text has only letters, digits, '_', '-' and '.', and starts with no '.'.
bool is_channel_name(std::string_view text);
/// A log's text as it must stand in a format file.
std::string yaml_quoted(const std::string& text);

/// A header's text without case, spaces and punctuation, which differ between copies of one log.
std::string column_key(std::string_view text);

/// Whether one of the format's `ignore` patterns matches. A lone '*' does not: it is for columns that have no rule.
bool is_ignored(const LogFormat& format, std::string_view column);

/// The rule for a column, with the column's own text and with its '*' filled in.
std::optional<ColumnRule> rule_for(const LogFormat& format, const std::string& column);

/// Whether the column has that name, in which one '*' may stand for any text.
bool matches_column(std::string_view pattern, std::string_view column);

}  // namespace logs
}  // namespace soctwin
