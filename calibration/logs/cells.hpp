#pragma once

#include <string_view>
#include <vector>

namespace soctwin::logs {

/// Views into a log's text, without their quotes and the blanks around them.
using Cells = std::vector<std::string_view>;

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Removes the first row from `text` and returns it. A line break inside a quoted cell does not end a row.
std::string_view take_row(std::string_view& text);

/// Replaces `cells` with the row's. The separator ' ' stands for any run of spaces and tabs.
void split_row(std::string_view row, char separator, Cells& cells);

/// The number of cells up to the last that is not empty.
std::size_t filled_width(const Cells& cells);

bool is_comment(std::string_view row);

/// Whether the cell starts as a number or a time does.
bool looks_numeric(std::string_view cell);

/// Whether enough cells look numeric to tell the row from a title or a header.
bool looks_like_data(const Cells& cells);

}  // namespace soctwin::logs
