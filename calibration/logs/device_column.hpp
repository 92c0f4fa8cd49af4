#pragma once

#include <optional>
#include <vector>

#include "calibration/logs/header_words.hpp"
#include "calibration/logs/table_layout.hpp"

namespace soctwin::logs {

/// The column that says which device a row is of, in a table that has rows of several devices.
std::optional<std::size_t> find_device_column(const TableLayout& layout, const std::vector<HeaderMeaning>& meanings,
                                              std::size_t time);

/// Whether the cells go through a few values again and again, in one order.
bool goes_round_in_order(const Cells& cells);

}  // namespace soctwin::logs
