#pragma once

#include <string_view>

namespace soctwin {

/// Reads a text line by line. A line ends with LF, CRLF or CR.
class LineReader {
public:
    /// `text` must outlive the reader. `first_line` is the number of the line that it starts with.
    explicit LineReader(std::string_view text, int first_line = 1) : rest_{text}, line_{first_line - 1} {}

    /// Moves to the next line that is not blank, and drops a byte-order mark before it. False at the end.
    bool next();
    /// Moves to the next line, whatever it holds. False at the end.
    bool next_verbatim();

    std::string_view text() const { return text_; }
    int line() const { return line_; }
    bool has_line_end() const { return has_line_end_; }
    std::string_view rest() const { return rest_; }

private:
    std::string_view rest_;
    std::string_view text_;
    /// The part of `rest_` before its first LF. It is kept so that a text with only CRs is searched once.
    std::size_t before_line_feed_ = 0;
    int line_;
    bool has_line_end_ = false;
};

}  // namespace soctwin
