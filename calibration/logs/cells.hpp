#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "common/text/csv_reader.hpp"

namespace soctwin::logs {

/// A row's cells, without their quotes and the blanks around them.
using Cells = std::vector<std::string_view>;

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
inline bool is_letter(char letter) { return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z'); }
inline bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

/// Splits a text into rows of cells: as CSV, or at each run of spaces and tabs if the separator is ' '.
class RowSplitter {
public:
    enum class Comments { kept, skipped };

    RowSplitter(std::string_view text, char separator, int first_line, Comments comments);

    bool next();
    /// Valid until the next row is read.
    const Cells& cells() const { return csv_ ? csv_->cells() : words_; }
    std::string_view row() const { return csv_ ? csv_->row() : lines_.text(); }
    int line() const { return csv_ ? csv_->line() : lines_.line(); }
    bool has_line_end() const { return csv_ ? csv_->has_line_end() : lines_.has_line_end(); }
    std::string_view rest() const { return csv_ ? csv_->rest() : lines_.rest(); }
    int next_line() const { return csv_ ? csv_->next_line() : lines_.line() + 1; }

private:
    std::optional<CsvReader> csv_;
    LineReader lines_;
    Comments comments_;
    Cells words_;
};

/// For a row with spaces in place of some tabs: splits its cells at blanks too, if that gives it `width` of them.
bool split_to_width(Cells& cells, std::size_t width);

bool is_comment(std::string_view row);

/// Whether the cell starts as a number or a time does.
inline bool looks_numeric(std::string_view cell) {
    for (const char letter : cell.substr(0, 3)) {
        if (letter != '+' && letter != '-' && letter != '.' && letter != ',') return is_digit(letter);
    }
    return false;
}

/// Whether enough cells look numeric to tell the row from a title or a header.
bool looks_like_data(const Cells& cells);

}  // namespace soctwin::logs
