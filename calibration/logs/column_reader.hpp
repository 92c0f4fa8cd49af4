#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "calibration/logs/clock_text.hpp"
#include "calibration/logs/column_plan.hpp"

namespace soctwin::logs {

/// Reads one column's cells, in order.
class ColumnReader {
public:
    ColumnReader(const LogUnit& unit, std::optional<char> decimal_mark) : unit_{&unit}, decimal_mark_{decimal_mark} {}

    /// The scaled value, NaN if the cell says that there is none, and nothing if it cannot be read.
    /// Throws an InputError without a place if the cell could be read in two ways.
    std::optional<double> read(std::string_view cell);

private:
    std::optional<double> read_proc_stat(std::string_view cell);

    const LogUnit* unit_;
    std::optional<char> decimal_mark_;
    ClockText clock_;
    std::optional<double> last_ticks_;
    double last_idle_ticks_ = 0;
};

/// A reader for each of the plan's columns, and a last one for its time if it has any. Each column's decimal
/// mark is the format's, or else the one that its own numbers show, or else the other columns'.
std::vector<ColumnReader> make_readers(const ColumnPlan& plan, const TableLayout& layout);

}  // namespace soctwin::logs
