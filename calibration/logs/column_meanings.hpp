#pragma once

#include <optional>
#include <vector>

#include "calibration/logs/header_words.hpp"
#include "calibration/logs/table_layout.hpp"

namespace soctwin::logs {

/// From the column's header, the row of units under it, and a unit written in its cells.
HeaderMeaning meaning_of_column(const TableLayout& layout, std::size_t index);

/// The same for all columns, each seen beside the others: a rail's minimum is no second rail, and "Ibatt" and
/// "Vbatt" are of one.
std::vector<HeaderMeaning> meanings_of_columns(const TableLayout& layout);

/// Unix time shows its unit in its size: the years 2001 to 2096 span less than a factor of ten. Null otherwise.
const LogUnit* unix_time_unit(double number);
const LogUnit* unix_time_unit(const TableLayout& layout, std::size_t index);

std::vector<double> sampled_numbers(const TableLayout& layout, std::size_t index);

/// The column of dates that goes with a column of times of day.
std::optional<std::size_t> find_date_column(const TableLayout& layout, std::size_t time);

/// The column that holds a battery's status, in Linux's words.
std::optional<std::size_t> find_status_column(const TableLayout& layout);

/// Whether a battery with this status leaves the board to a charger. Android writes a status as a number.
bool is_on_charger(std::string_view status);
bool is_unknown_status(std::string_view status);

}  // namespace soctwin::logs
