#include "common/store/table_reader.hpp"

#include <algorithm>
#include <fstream>

#include "common/store/hdf5_input.hpp"
#include "common/store/hdf5_trace.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture_rows.hpp"

namespace soctwin {
namespace {

using namespace hdf5;

constexpr std::size_t longest_heading = 16'384;
constexpr hssize_t most_table_rows = 20'000'000;

bool has_all(const std::vector<std::string>& names, const std::vector<std::string>& required) {
    const auto is_there = [&](const std::string& name) { return std::count(names.begin(), names.end(), name) > 0; };
    return std::all_of(required.begin(), required.end(), is_there);
}

std::vector<ReadColumn> read_csv(const std::filesystem::path& path, const std::vector<std::string>& required) {
    std::string heading(longest_heading, '\0');
    std::ifstream{path, std::ios::binary}.read(heading.data(), longest_heading);
    const bool has_all_words = std::all_of(
        required.begin(), required.end(),
        [text = lower_case(heading)](const std::string& name) { return text.find(name) != std::string::npos; });
    heading = heading.substr(starts_with(heading, "\xEF\xBB\xBF") ? 3 : 0);
    heading = replace_all(replace_all(heading.substr(0, heading.find('\n')), "\"", ""), ";", ",");
    const std::vector<std::string> names = split(heading, ',');
    if (!has_all_words) return {};
    char last = '\0';
    std::ifstream{path, std::ios::binary}.seekg(-1, std::ios::end).get(last);
    if (last != '\n' || std::search(names.begin(), names.end(), required.begin(), required.end()) == names.end()) {
        throw InputError{Place{printable(path.string())},
                         "this table was cut short or saved again in another form; give it as it was written, or run "
                         "the command again with --report"};
    }
    std::vector<ReadColumn> columns;
    columns.reserve(names.size());
    for (const std::string& name : names) columns.push_back({name, "", {}});
    for (CaptureRows rows{path, names}; rows.next();) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const std::string text = rows.text(i);
            const bool is_number = text.find_first_not_of("0123456789+-.,eE") == std::string::npos &&
                                   text.find_first_of("0123456789") != std::string::npos;
            columns[i].cells.push_back({is_number ? rows.number(i) : NAN, text});
        }
    }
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
