#pragma once

#include <optional>
#include <string_view>

namespace soctwin {

/// Whether a spreadsheet wrote this in place of a value, as in "#N/A". It is not the start of a comment.
bool is_spreadsheet_error(std::string_view cell);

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

/// `digits` is a number without its sign and its exponent.
MarkClue clue_in_digits(std::string_view digits, bool has_exponent);

/// Reads the numbers of one table. "1,500" can mean two things, so the table's other cells decide whether a point or
/// a comma marks decimals. Where they do not tell, it is a point.
class NumberCells {
public:
    /// The rows that a reader shows to `observe` before it reads any number.
    static constexpr int rows_observed = 1000;

    void observe(std::string_view cell);

    char decimal_mark() const { return commas_ > points_ ? ',' : '.'; }

    /// Absent unless the cell is a finite number in this table's style.
    std::optional<double> read(std::string_view cell) const;

private:
    /// The cells in which that mark can only be a decimal one.
    int points_ = 0;
    int commas_ = 0;
    /// Whether a cell such as "1,234.5" shows that the table has thousands separators.
    bool has_groups_ = false;
};

}  // namespace soctwin
