#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include "calibration/logs/cells.hpp"
#include "common/text/number_cells.hpp"

namespace soctwin::logs {

struct CellNumber {
    double value = 0;
    /// What follows the number, such as "mW".
    std::string_view suffix;
};

/// Whether the cell is empty or says that there is no value: "NA", "nan", "-", "OFF", "<not counted>".
bool is_missing(std::string_view cell);

MarkClue mark_clue(std::string_view cell);

/// The short way for nearly every cell: a sign and up to 15 digits with at most one `decimal_mark`. Otherwise NaN.
inline double read_short_number(std::string_view cell, char decimal_mark) {
    constexpr std::size_t exact_digits = 15;
    static constexpr std::array<double, exact_digits + 1> tens{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                               1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    constexpr double other = std::numeric_limits<double>::quiet_NaN();
    const bool is_negative = !cell.empty() && cell.front() == '-';
    if (is_negative) cell.remove_prefix(1);
    if (cell.empty() || cell.size() > exact_digits) return other;
    std::int64_t digits = 0;
    std::size_t decimals = 0;
    for (std::size_t i = 0; i < cell.size(); ++i) {
        if (is_digit(cell[i])) {
            digits = 10 * digits + (cell[i] - '0');
        } else if (cell[i] == decimal_mark && decimals == 0 && i + 1 < cell.size()) {
            decimals = cell.size() - i - 1;
        } else {
            return other;
        }
    }
    // Both are exact, so their quotient is the nearest double.
    return static_cast<double>(is_negative ? -digits : digits) / tens[decimals];
}

/// Reads "3.5", "3,5", "1 234,5", "3.5 W", "sensor0 : 68000" and "temp=48.3'C". `decimal_mark` settles
/// only spellings that could be read both ways; without one, "1,234" is not read.
std::optional<CellNumber> read_number(std::string_view cell, std::optional<char> decimal_mark);

}  // namespace soctwin::logs
