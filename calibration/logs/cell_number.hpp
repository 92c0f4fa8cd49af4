#pragma once

#include <optional>
#include <string_view>

namespace soctwin::logs {

/// What a number's own spelling says about its decimal mark.
enum class MarkClue {
    none,
    point,
    comma,
    /// "1,234": a decimal comma, or thousands.
    comma_or_thousands,
    /// "1.234"
    point_or_thousands,
};

struct CellNumber {
    double value = 0;
    /// What follows the number, such as "mW".
    std::string_view suffix;
};

/// Whether the cell is empty or says that there is no value: "NA", "nan", "-".
bool is_missing(std::string_view cell);

MarkClue mark_clue(std::string_view cell);

/// Reads "3.5", "3,5", "1 234,5", "3.5 W", "sensor0 : 68000" and "temp=48.3'C". `decimal_mark` settles
/// only spellings that could be read both ways; without one, "1,234" is not read.
std::optional<CellNumber> read_number(std::string_view cell, std::optional<char> decimal_mark);

}  // namespace soctwin::logs
