#pragma once

#include "calibration/logs/column_plan.hpp"
#include "calibration/logs/header_words.hpp"

namespace soctwin::logs {

/// From the column's header, the row of units under it, and a unit written in its cells.
HeaderMeaning meaning_of_column(const TableLayout& layout, std::size_t index);

/// Unix time shows its unit in its size: the years 2001 to 2096 span less than a factor of ten. Null otherwise.
const LogUnit* unix_time_unit(const TableLayout& layout, std::size_t index);

/// Plans a log that is in no known format. Where the header does not say enough, throws an InputError
/// that names each doubt and holds a format file to start from.
ColumnPlan infer_columns(const TableLayout& layout, RowsAre rows, const Place& place,
                         std::vector<std::string>& warnings);

void warn_of_unused(const std::vector<std::string>& columns, const Place& place, std::vector<std::string>& warnings);

}  // namespace soctwin::logs
