#include "common/store/table_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "common/files/text_file.hpp"
#include "common/store/hdf5_table_reader.hpp"
#include "common/store/hdf5_trace.hpp"
#include "common/text/named_rows.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"
#include "common/trace/capture_rows.hpp"

namespace soctwin {
namespace {

constexpr std::size_t longest_heading = 16'384;
constexpr std::uint64_t largest_csv_bytes = std::uint64_t{2} << 30U;

/// Tells a table from a log without reading all of a large file. Without its zeros a table in UTF-16 is known too,
/// and is refused as such instead of being read as a log.
bool mentions_all(const std::filesystem::path& path, const std::vector<std::string>& required) {
    std::string top(longest_heading, '\0');
    std::ifstream{path, std::ios::binary}.read(top.data(), longest_heading);
    top.erase(std::remove(top.begin(), top.end(), '\0'), top.end());
    top = lower_case(top);
    return std::all_of(required.begin(), required.end(),
                       [&](const std::string& name) { return top.find(name) != std::string::npos; });
}

TableCell read_cell(const NamedRows& rows, std::size_t column) {
    require_utf8(rows.cell(column), rows.place());
    TableCell cell{rows.find_number(column).value_or(NAN), name_in_cell(rows.cell(column))};
    // Whoever reads the text again cannot know the table's decimal mark.
    if (!std::isnan(cell.number) && cell.text.find_first_of(".,") != std::string::npos) {
        cell.text = fmt::format("{}", cell.number);
    }
    return cell;
}

std::vector<ReadColumn> read_csv(const std::filesystem::path& path, const std::vector<std::string>& required) {
    if (!mentions_all(path, required)) return {};
    const std::string text = read_file(path, largest_csv_bytes);
    NamedRows rows{text, printable(path.string()), required};
    rows.require_header();
    const std::vector<std::size_t>& known = rows.required_columns();
    if (!std::is_sorted(known.begin(), known.end())) {
        rows.fail(fmt::format("the columns were moved; put the axes first, and then {} in that order", join(required)));
    }
    std::vector<ReadColumn> columns;
    std::vector<std::size_t> positions;
    std::vector<bool> holds_numbers;
    for (std::size_t i = 0; i < rows.names().size(); ++i) {
        const std::string& name = rows.names()[i];
        // A column without a name is a margin, or holds the row numbers that pandas and R add.
        if (name.empty()) continue;
        require_utf8(name, rows.place());
        columns.push_back({i < known.front() ? name_in_cell(name) : lower_case(name), "", {}});
        positions.push_back(i);
        holds_numbers.push_back(std::count(known.begin() + 1, known.end(), i) > 0);
    }
    while (rows.next()) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            TableCell cell = read_cell(rows, positions[i]);
            if (holds_numbers[i] && !cell.text.empty()) cell.number = rows.number(positions[i]);
            if (positions[i] > known.front() && !std::isnan(cell.number)) holds_numbers[i] = true;
            columns[i].cells.push_back(std::move(cell));
        }
    }
    if (columns.front().cells.empty()) rows.fail("there are no rows under the header; run the sweep again");
    return columns;
}

}  // namespace

std::vector<ReadColumn> read_table_file(const std::filesystem::path& path, const std::vector<std::string>& required) {
    return is_hdf5(path) ? read_hdf5_table(path, required) : read_csv(path, required);
}

}  // namespace soctwin
