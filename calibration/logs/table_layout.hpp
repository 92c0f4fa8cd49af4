#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "calibration/logs/cells.hpp"
#include "common/error.hpp"

namespace soctwin::logs {

inline constexpr std::size_t most_title_rows = 500;
inline constexpr std::size_t most_columns = 4096;

/// Where a text holds its table. It must be moved, not copied, since the sample points into it.
struct TableLayout {
    char separator = ',';
    /// Whether the table was made from YAML lists.
    bool is_lists = false;
    /// One per column; an unnamed column has an empty one.
    std::vector<std::string> header;
    /// From a row of units under the header; one per column, mostly empty.
    std::vector<std::string> units;
    int header_line = 0;
    /// The number of rows before the header comes again; 0 if it does not among the first rows.
    std::size_t rows_to_repeat = 0;
    /// All that follows the header, as a view into the text.
    std::string_view body;
    int body_line = 0;
    /// The first rows of data that have a cell for each column.
    std::vector<Cells> sample;
    std::vector<std::vector<char>> sample_text;
};

/// Finds the separator and the header that the rows below it fit best. Throws an InputError if there is none.
TableLayout find_table(std::string_view text, const Place& place);

}  // namespace soctwin::logs
