#pragma once

#include "calibration/logs/log_table.hpp"

namespace soctwin::logs {

/// Fills `table` from the rows under a header.
void read_rows(const TableLayout& layout, const ColumnPlan& plan, LogTable& table);

}  // namespace soctwin::logs
