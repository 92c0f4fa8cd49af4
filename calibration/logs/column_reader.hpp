#pragma once

#include <cmath>
#include <optional>
#include <string_view>
#include <vector>

#include "calibration/logs/cell_number.hpp"
#include "calibration/logs/clock_text.hpp"
#include "calibration/logs/column_plan.hpp"

namespace soctwin::logs {

/// Reads one column's cells, in order.
class ColumnReader {
public:
    ColumnReader(const LogUnit& unit, std::optional<char> decimal_mark)
        : unit_{&unit},
          decimal_mark_{decimal_mark},
          holds_numbers_{unit.reading != Reading::proc_stat && unit.name != clock_text_unit} {}

    /// The scaled value of a short, plain number, and NaN for any other cell. It reads twice as fast as `read`.
    double read_short(std::string_view cell) const {
        return holds_numbers_ ? unit_->apply(read_short_number(cell, decimal_mark_.value_or('.'))) : std::nan("");
    }

    /// The scaled value, NaN if the cell says that there is none, and nothing if it cannot be read.
    /// Throws an InputError without a place if the cell could be read in two ways.
    std::optional<double> read(std::string_view cell);

private:
    std::optional<double> read_proc_stat(std::string_view cell);

    const LogUnit* unit_;
    std::optional<char> decimal_mark_;
    bool holds_numbers_;
    ClockText clock_;
    std::optional<double> last_ticks_;
    double last_idle_ticks_ = 0;
};

/// A reader for each of the plan's columns, and a last one for its time if it has any. Each column's decimal
/// mark is the format's, or else the one that its own numbers show, or else the other columns'.
std::vector<ColumnReader> make_readers(const ColumnPlan& plan, const TableLayout& layout, const Place& place);

}  // namespace soctwin::logs
