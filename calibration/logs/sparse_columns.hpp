#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "calibration/logs/column_reader.hpp"
#include "calibration/logs/log_table.hpp"

namespace soctwin::logs {

/// Fills a table whose channels are named by its rows, so that each has values in only some of them.
class SparseColumns {
public:
    explicit SparseColumns(LogTable& table) : table_{table} { table.is_sparse = true; }

    /// The column that the rule gives under this name. It is added if it, or its `id`, is new.
    std::size_t column_for(const ColumnRule& rule, const ColumnReader& reader, std::string name,
                           const std::string& id = {});
    ColumnReader& reader(std::size_t column) { return readers_[column]; }

    /// Whether the column has a value in the table's last row.
    bool is_filled(std::size_t column) const {
        const std::vector<std::uint32_t>& rows = table_.columns[column].rows;
        return !rows.empty() && rows.back() + 1 == table_.lines.size();
    }

    /// The column for a second value of this one's channel in a row, named with "_2", then "_3".
    std::size_t repeat_of(std::size_t column);

    /// Puts a value in the table's last row.
    void add(std::size_t column, double value) {
        table_.columns[column].values.push_back(value);
        table_.columns[column].rows.push_back(static_cast<std::uint32_t>(table_.lines.size() - 1));
    }

private:
    struct Repeat {
        std::size_t first = 0;
        int number = 1;
        std::size_t next = 0;
    };

    LogTable& table_;
    std::vector<ColumnReader> readers_;
    std::vector<Repeat> repeats_;
    std::map<std::tuple<std::string, std::string, std::string>, std::size_t> by_name_;
};

}  // namespace soctwin::logs
