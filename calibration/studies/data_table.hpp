#pragma once

#include <algorithm>
#include <filesystem>

#include "calibration/logs/log.hpp"
#include "common/files/text_file.hpp"
#include "common/text/named_rows.hpp"

namespace soctwin {

/// Walks the rows of a data set's CSV file. Only the `columns` that it was opened with can be asked for.
class DataTable {
public:
    DataTable(const std::filesystem::path& path, std::vector<std::string> columns)
        : columns_{std::move(columns)},
          text_{read_file(path, largest_log_bytes)},
          rows_{text_, printable(path.string()), columns_} {
        rows_.require_header();
    }
    DataTable(const DataTable&) = delete;
    DataTable& operator=(const DataTable&) = delete;

    /// False at the end.
    bool next() { return rows_.next(); }
    std::string text(std::string_view column) const { return std::string{rows_.cell(position_of(column))}; }
    double number(std::string_view column) const { return rows_.number(position_of(column)); }
    const Place& place() const { return rows_.place(); }

private:
    std::size_t position_of(std::string_view column) const {
        const auto found = std::find(columns_.begin(), columns_.end(), column);
        return rows_.required_columns().at(static_cast<std::size_t>(found - columns_.begin()));
    }

    std::vector<std::string> columns_;
    std::string text_;
    NamedRows rows_;
};

}  // namespace soctwin
