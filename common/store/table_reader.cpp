#include "common/store/table_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "common/files/text_file.hpp"
#include "common/store/hdf5_input.hpp"
#include "common/store/hdf5_trace.hpp"
#include "common/text/named_rows.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"
#include "common/trace/capture_rows.hpp"

namespace soctwin {
namespace {

using namespace hdf5;

constexpr std::size_t longest_heading = 16'384;
constexpr std::uint64_t largest_csv_bytes = std::uint64_t{2} << 30U;
constexpr hssize_t most_table_rows = 20'000'000;

bool has_all(const std::vector<std::string>& names, const std::vector<std::string>& required) {
    const auto is_there = [&](const std::string& name) { return std::count(names.begin(), names.end(), name) > 0; };
    return std::all_of(required.begin(), required.end(), is_there);
}

/// Tells a table from a log without reading all of a large file. Dropping zeros lets it know a table in UTF-16 too.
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

ReadColumn read_column(const Handle& group, const std::string& name) {
    const Handle dataset{H5Dopen2(group.id(), name.c_str(), H5P_DEFAULT)};
    const Handle space{H5Dget_space(dataset.id())};
    const hssize_t rows = check(H5Sget_simple_extent_npoints(space.id()));
    if (rows > most_table_rows) throw Failure{"it has more rows than any sweep"};
    ReadColumn column{name, text_attribute(dataset, "unit").value_or(""), {}};
    if (H5Tget_class(Handle{H5Dget_type(dataset.id())}.id()) != H5T_STRING) {
        std::vector<double> numbers(static_cast<std::size_t>(rows));
        check(H5Dread(dataset.id(), H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, numbers.data()));
        for (const double number : numbers) column.cells.push_back({number});
        return column;
    }
    std::vector<char*> texts(static_cast<std::size_t>(rows));
    check(H5Dread(dataset.id(), text_type().id(), H5S_ALL, H5S_ALL, H5P_DEFAULT, texts.data()));
    for (char* text : texts) {
        column.cells.push_back({NAN, text != nullptr ? text : ""});
        H5free_memory(text);
    }
    return column;
}

std::vector<ReadColumn> read_hdf5(const std::filesystem::path& path, const std::vector<std::string>& required) {
    prepare_library();
    const Handle file{H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT)};
    if (!has_link(file, "points")) return {};
    const Handle group{H5Gopen2(file.id(), "points", H5P_DEFAULT)};
    const std::vector<std::string> stored = link_names(group);
    if (!has_all(stored, required)) return {};
    // HDF5 lists by name, so the order is restored.
    std::vector<std::string> names = split(text_attribute(file, "axes").value_or("") + ",status", ',');
    names.erase(std::remove(names.begin(), names.end(), ""), names.end());
    for (const std::string& name : stored) {
        if (!has_all(names, {name})) names.push_back(name);
    }
    std::vector<ReadColumn> columns;
    for (const std::string& name : names) {
        columns.push_back(read_column(group, name));
        if (columns.back().cells.size() != columns.front().cells.size()) throw Failure{"its columns differ in length"};
    }
    return columns;
}

}  // namespace

std::vector<ReadColumn> read_table_file(const std::filesystem::path& path, const std::vector<std::string>& required) {
    if (!is_hdf5(path)) return read_csv(path, required);
    try {
        return read_hdf5(path, required);
    } catch (const Failure& failure) {
        throw InputError{Place{printable(path.string())},
                         std::string{"this HDF5 file cannot be read ("} + failure.what() + "); write it again"};
    }
}

}  // namespace soctwin
