#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "common/error.hpp"

namespace soctwin {

/// A name as one CSV cell on one line, which a spreadsheet will not run as a formula.
std::string capture_cell(std::string_view text);

/// The lines of `text` that were written to their end.
std::string whole_lines(std::string text);

/// The whole rows of one of a capture's CSV files. A file that does not exist has none.
class CaptureRows {
public:
    /// `columns` are found by name in the first row, and afterwards meant by their index here.
    CaptureRows(const std::filesystem::path& path, std::vector<std::string> columns);

    /// Moves to the next row; false at the end.
    bool next();
    std::string text(std::size_t column) const;
    double number(std::size_t column) const;
    [[noreturn]] void fail(const std::string& problem) const;

private:
    bool read_line();
    void split_cells(std::string_view line);
    void read_heading();

    std::string content_;
    std::size_t offset_ = 0;
    Place place_;
    char separator_ = '\0';
    std::vector<std::string> columns_;
    std::vector<std::size_t> positions_;
    std::vector<std::string> cells_;
};

}  // namespace soctwin
