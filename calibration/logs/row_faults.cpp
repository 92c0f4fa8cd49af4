#include "calibration/logs/row_faults.hpp"

#include <fmt/core.h>

#include "common/text/strings.hpp"

namespace soctwin::logs {

void RowFaults::reject_row(int line, const std::string& fault) {
    if (table_.notes.rejected.broken_rows++ > 0) return;
    first_broken_ = fmt::format("{}:{}: the row {}", table_.place.name, line, fault);
}

std::optional<double> RowFaults::read(ColumnReader& reader, std::string_view cell, std::string_view column,
                                      int line) const {
    try {
        return reader.read(cell);
    } catch (const InputError& error) {
        throw InputError{Place{table_.place.name, line}, fmt::format("{}: {}", quote(column), error.what())};
    }
}

double RowFaults::read_slowly(ColumnReader& reader, std::string_view cell, std::string_view column, int line) {
    const auto value = cell.empty() ? std::nan("") : read(reader, cell, column, line);
    if (!value && table_.notes.rejected.unreadable++ == 0) {
        first_unreadable_ =
            fmt::format("{}:{}: {} in {} is not a number", table_.place.name, line, quote(cell), quote(column));
    }
    return value.value_or(std::nan(""));
}

void RowFaults::report(std::size_t good_rows) const {
    const Rejected& rejected = table_.notes.rejected;
    if (rejected.broken_rows > good_rows) {
        throw InputError{fmt::format("{}, and {} of {} rows cannot be read; check the separator and the time column",
                                     first_broken_, rejected.broken_rows, rejected.broken_rows + good_rows)};
    }
    std::vector<std::string>& warnings = table_.notes.warnings;
    if (rejected.broken_rows > 0) {
        warnings.push_back(fmt::format("{}; broken rows left out: {}", first_broken_, rejected.broken_rows));
    }
    if (rejected.unreadable > 0) {
        warnings.push_back(fmt::format("{}; such cells left out: {}", first_unreadable_, rejected.unreadable));
    }
}

}  // namespace soctwin::logs
