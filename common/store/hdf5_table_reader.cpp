#include "common/store/hdf5_table_reader.hpp"

#include <algorithm>

#include "common/store/hdf5_child.hpp"
#include "common/store/hdf5_dataset.hpp"
#include "common/store/hdf5_input.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

using namespace hdf5;

constexpr std::uint64_t most_table_rows = 20'000'000;

Handle open_own(const Handle& parent, const std::string& name) {
    if (!is_own_link(parent, name)) throw Failure{"it holds a link in place of its data"};
    return Handle{H5Oopen(parent.id(), name.c_str(), H5P_DEFAULT)};
}

/// Empty if the file is no table, or lacks a required column.
std::vector<std::string> column_names(const Handle& file, const std::vector<std::string>& required) {
    if (!has_link(file, "points")) return {};
    const std::vector<std::string> stored = link_names(open_own(file, "points"));
    const auto is_in = [](const std::vector<std::string>& names, const std::string& name) {
        return std::count(names.begin(), names.end(), name) > 0;
    };
    for (const std::string& name : required) {
        if (!is_in(stored, name)) return {};
    }
    // HDF5 lists by name, so the order is restored.
    std::vector<std::string> names = split(text_attribute(file, "axes").value_or("") + ",status", ',');
    names.erase(std::remove(names.begin(), names.end(), ""), names.end());
    for (const std::string& name : stored) {
        if (!is_in(names, name)) names.push_back(name);
    }
    return names;
}

void send_column(DatasetReader column, Sender& sender) {
    if (column.rows() > most_table_rows) throw Failure{"it has more rows than any sweep"};
    const bool is_text = H5Tget_class(Handle{H5Dget_type(column.dataset().id())}.id()) == H5T_STRING;
    sender.text(text_attribute(column.dataset(), "unit").value_or(""));
    sender.number(is_text ? 1 : 0);
    sender.number(column.rows());
    while (column.has_more()) {
        if (is_text) {
            std::string texts;
            for (const char* text : column.next_block<const char*>(text_type().id())) append_text(texts, text);
            sender.text(texts);
        } else {
            sender.values(column.next_block<double>(H5T_NATIVE_DOUBLE));
        }
    }
}

ReadColumn receive_column(Receiver& receiver) {
    ReadColumn column{receiver.text(), receiver.text(), {}};
    const bool is_text = receiver.number() == 1;
    for (const std::uint64_t rows = receiver.number(); column.cells.size() < rows;) {
        if (is_text) {
            for (std::string& text : separate_texts(receiver.text())) column.cells.push_back({NAN, std::move(text)});
        } else {
            for (const double number : receiver.values<double>()) column.cells.push_back({number});
        }
    }
    return column;
}

}  // namespace

std::vector<ReadColumn> read_hdf5_table(const std::filesystem::path& path, const std::vector<std::string>& required) {
    const auto send = [&](const Handle& file, Sender& sender) {
        const std::vector<std::string> names = column_names(file, required);
        sender.number(names.size());
        for (const std::string& name : names) {
            sender.text(name);
            send_column(DatasetReader{open_own(open_own(file, "points"), name)}, sender);
        }
    };
    std::vector<ReadColumn> columns;
    read_in_child(path, send, [&](Receiver& receiver) {
        for (const std::uint64_t count = receiver.number(); columns.size() < count;) {
            columns.push_back(receive_column(receiver));
            if (columns.back().cells.size() != columns[0].cells.size()) throw Failure{"its columns differ in length"};
        }
    });
    return columns;
}

}  // namespace soctwin
