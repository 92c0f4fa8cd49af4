#pragma once

#include <string>
#include <string_view>

#include "calibration/logs/column_reader.hpp"
#include "calibration/logs/log_table.hpp"

namespace soctwin::logs {

/// Counts the rows and cells that cannot be read, and remembers the first of each.
class RowFaults {
public:
    explicit RowFaults(LogTable& table) : table_{table} {}

    void reject_row(int line, const std::string& fault);
    /// The reader's result, with the line and the column's name put on its errors.
    std::optional<double> read(ColumnReader& reader, std::string_view cell, std::string_view column, int line) const;
    /// NaN if the cell holds no value, or cannot be read and is counted.
    double read_value(ColumnReader& reader, std::string_view cell, std::string_view column, int line) {
        const double value = reader.read_short(cell);
        return std::isnan(value) ? read_slowly(reader, cell, column, line) : value;
    }
    /// Adds the warnings. Throws an InputError if most rows were broken.
    void report(std::size_t good_rows) const;

private:
    double read_slowly(ColumnReader& reader, std::string_view cell, std::string_view column, int line);

    LogTable& table_;
    std::string first_broken_;
    std::string first_unreadable_;
};

}  // namespace soctwin::logs
