#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "common/text/line_reader.hpp"

struct csv_parser;

namespace soctwin {

/// Reads CSV text row by row, with libcsv. Rows may differ in their number of cells.
///
/// A line ends with LF, CRLF or CR. Blank lines are passed over, as is a UTF-8 byte-order mark before a row.
/// Columns that are aligned with blanks are not CSV, so the separator cannot be a space.
class CsvReader {
public:
    /// `text` must outlive the reader. `first_line` is the number of the line that it starts with.
    CsvReader(std::string_view text, char separator, int first_line = 1);

    /// Moves to the next row; false at the end.
    bool next();

    /// The row's cells, without their quotes and the blanks outside those. They are valid until the next row is read.
    const std::vector<std::string_view>& cells() const { return cells_; }
    /// The row as it stands in the text, without its line end. A quoted cell may hold line ends.
    std::string_view row() const { return row_; }
    /// The line on which the row starts.
    int line() const { return line_; }
    /// False for a last row that may have been cut short.
    bool has_line_end() const { return lines_.has_line_end(); }
    /// Whether a quote opens a cell and nothing closes it. The row is then one line, with its quotes as plain text.
    bool has_stray_quote() const { return has_stray_quote_; }

    /// The text after the row, and the number of the line that it starts with.
    std::string_view rest() const { return lines_.rest(); }
    int next_line() const { return lines_.line() + 1; }

    /// Lines for which this is true are passed over unparsed, so that a quote in a comment opens no cell.
    void skip_lines_if(bool (*is_comment)(std::string_view line)) { is_comment_ = is_comment; }

private:
    bool parse(std::string_view bytes);
    bool parse_continuation();
    void parse_without_quotes();

    LineReader lines_;
    bool (*is_comment_)(std::string_view) = nullptr;
    std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;

    /// The cells point into this, which is made large enough before each row.
    std::vector<char> storage_;
    std::size_t stored_ = 0;
    std::vector<std::string_view> cells_;
    std::string_view row_;
    int line_ = 0;
    bool is_row_complete_ = false;
    bool has_stray_quote_ = false;
};

/// The number of cells up to the last that is not empty.
std::size_t filled_width(const std::vector<std::string_view>& cells);

}  // namespace soctwin
