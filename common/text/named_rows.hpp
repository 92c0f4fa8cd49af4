#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/error.hpp"
#include "common/text/csv_reader.hpp"
#include "common/text/number_cells.hpp"
#include "common/text/strings.hpp"

namespace soctwin {

/// The rows of a CSV table whose columns are known by name, as it was written or as a spreadsheet saved it again.
///
/// The header is the first row that has all the required names, in any case, between commas, semicolons or tabs.
/// Titles above it, repeats of it, empty rows and '#' comments are passed over.
class NamedRows {
public:
    /// `text` must outlive the rows. `name` stands for it in messages. The `required` names are in lower case.
    NamedRows(std::string_view text, std::string name, const std::vector<std::string>& required);

    /// False if no row near the top has the required names. There are then no rows.
    bool has_header() const { return !names_.empty(); }
    /// Throws an InputError if the text holds something, but no header.
    void require_header() const;

    /// As the header spells them. A column without a name has an empty one.
    const std::vector<std::string>& names() const { return names_; }
    /// Where each required name is.
    const std::vector<std::size_t>& required_columns() const { return required_columns_; }

    /// Moves to the next row; false at the end. Throws an InputError if its cells do not fit the header.
    bool next();
    /// Empty where the row ends early.
    std::string_view cell(std::size_t column) const;
    std::optional<double> find_number(std::size_t column) const { return numbers_.read(trim(cell(column))); }
    /// Throws an InputError if the cell is no number.
    double number(std::size_t column) const;

    const Place& place() const { return place_; }
    [[noreturn]] void fail(const std::string& problem) const { throw InputError{place_, problem}; }

private:
    bool find_header(char separator);
    void check_row() const;

    std::string_view text_;
    Place place_;
    std::vector<std::string> required_;
    std::vector<std::string> names_;
    std::vector<std::size_t> required_columns_;
    CsvReader reader_;
    NumberCells numbers_;
};

}  // namespace soctwin
