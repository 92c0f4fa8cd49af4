#pragma once

#include "calibration/logs/column_plan.hpp"
#include "calibration/logs/header_words.hpp"

namespace soctwin::logs {

inline constexpr const char* inferred_format_name = "inferred";

/// Of the columns that hold time, the one that can be read and ticks most finely.
std::optional<std::size_t> find_time_column(const TableLayout& layout, const std::vector<HeaderMeaning>& meanings);

/// Plans a log that is in no known format. Where the header does not say enough, throws an InputError
/// that names each doubt and holds a format file to start from.
ColumnPlan infer_columns(const TableLayout& layout, RowsAre rows, const Place& place,
                         std::vector<std::string>& warnings);

void warn_of_unused(const std::vector<std::string>& columns, const Place& place, std::vector<std::string>& warnings);

}  // namespace soctwin::logs
