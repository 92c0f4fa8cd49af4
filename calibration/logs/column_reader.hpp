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
    ColumnReader(const LogUnit& unit, std::optional<char> decimal_mark, std::vector<std::string> time_formats = {})
        : unit_{&unit},
          suffix_unit_{&unit},
          decimal_mark_{decimal_mark},
          holds_numbers_{unit.reading != Reading::proc_stat && unit.name != clock_text_unit},
          clock_{std::move(time_formats)} {}

    /// The scaled value of a short number that ends as the last one did, and NaN for any other cell.
    /// It is several times faster than `read`.
    double read_short(std::string_view cell) const {
        if (!holds_numbers_) return std::nan("");
        if (!suffix_.empty()) {
            if (cell.size() <= suffix_.size() || cell.substr(cell.size() - suffix_.size()) != suffix_)
                return std::nan("");
            cell.remove_suffix(suffix_.size());
        }
        return suffix_unit_->apply(read_short_number(cell, decimal_mark_.value_or('.')));
    }

    /// The scaled value, NaN if the cell says that there is none, and nothing if it cannot be read.
    /// Throws an InputError without a place if the cell could be read in two ways.
    std::optional<double> read(std::string_view cell);

private:
    std::optional<double> read_proc_stat(std::string_view cell);

    const LogUnit* unit_;
    /// What followed the last number that `read` took, such as " mW", and the unit that it stands for.
    std::string suffix_;
    const LogUnit* suffix_unit_;
    std::optional<char> decimal_mark_;
    bool holds_numbers_;
    ClockText clock_;
    std::optional<double> last_ticks_;
    double last_idle_ticks_ = 0;
};

/// Collects what numbers show of their decimal mark.
struct MarksSeen {
    bool point = false;
    bool comma = false;
    bool doubtful_point = false;

    void add(std::string_view cell, const LogUnit& unit);
    std::optional<char> only_one() const;
};

/// A reader for each of the plan's columns, and a last one for its time if it has any. Each column's decimal
/// mark is the format's, or else the one that its own numbers show, or else the other columns'.
std::vector<ColumnReader> make_readers(const ColumnPlan& plan, const TableLayout& layout, const Place& place);

}  // namespace soctwin::logs
