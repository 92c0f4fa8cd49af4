#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "common/text/named_rows.hpp"

namespace soctwin {

/// A name as one CSV cell on one line, which a spreadsheet will not run as a formula.
std::string capture_cell(std::string_view text);

/// The name that `capture_cell` was given, from the cell as a CSV reader returns it.
std::string name_in_cell(std::string_view cell);

/// The lines of a capture's file that were written to their end. Adds a warning if that leaves something out.
std::string whole_lines(std::string text, const std::filesystem::path& path, std::vector<std::string>& warnings);

/// The whole rows of one of a capture's CSV files. A file that does not exist has none.
class CaptureRows {
public:
    /// `columns` are found by name in the header, and afterwards meant by their index here.
    CaptureRows(const std::filesystem::path& path, const std::vector<std::string>& columns,
                std::vector<std::string>& warnings);
    CaptureRows(const CaptureRows&) = delete;
    CaptureRows& operator=(const CaptureRows&) = delete;

    /// Moves to the next row; false at the end.
    bool next() { return rows_.next(); }
    std::string text(std::size_t column) const { return name_in_cell(rows_.cell(rows_.required_columns()[column])); }
    double number(std::size_t column) const { return rows_.number(rows_.required_columns()[column]); }
    /// Absent unless the cell is a number in the file's style.
    std::optional<double> find_number(std::size_t column) const {
        return rows_.find_number(rows_.required_columns()[column]);
    }
    const Place& place() const { return rows_.place(); }
    [[noreturn]] void fail(const std::string& problem) const { rows_.fail(problem); }

private:
    std::string content_;
    NamedRows rows_;
};

}  // namespace soctwin
