#include "calibration/logs/log_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "calibration/logs/checksum.hpp"
#include "calibration/logs/column_reader.hpp"
#include "calibration/logs/yaml_series.hpp"
#include "common/files/text_file.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

std::size_t count_decimals(std::string_view cell) {
    const std::size_t mark = cell.find_last_of(".,");
    return mark == std::string_view::npos ? 0 : cell.size() - mark - 1;
}

/// Tells a last line that was cut inside its last cell from one that merely lacks a line end.
class RowEndings {
public:
    void add(const Cells& cells) {
        ++rows_;
        fewest_cells_ = std::min(fewest_cells_, cells.size());
        shortest_ = std::min(shortest_, cells.back().size());
        fewest_decimals_ = std::min(fewest_decimals_, count_decimals(cells.back()));
    }

    bool is_cut(const Cells& cells, std::size_t needed) const {
        if (rows_ < 3 || cells.size() > needed) return false;
        if (cells.size() < fewest_cells_) return true;
        const std::size_t decimals = count_decimals(cells.back());
        return decimals < fewest_decimals_ || (decimals == 0 && cells.back().size() < shortest_);
    }

private:
    std::size_t rows_ = 0;
    std::size_t fewest_cells_ = SIZE_MAX;
    std::size_t shortest_ = SIZE_MAX;
    std::size_t fewest_decimals_ = SIZE_MAX;
};

class RowReader {
public:
    RowReader(const TableLayout& layout, const ColumnPlan& plan, LogTable& table)
        : layout_{layout}, plan_{plan}, table_{table}, readers_{make_readers(plan, layout, table.place)} {
        needed_ = std::max(plan.time.value_or(0), plan.workload.value_or(0)) + 1;
        // A cell takes two bytes or more, which bounds what a file of blank lines can reserve.
        const auto lines = static_cast<std::size_t>(std::count(layout.body.begin(), layout.body.end(), '\n'));
        const std::size_t most_rows = std::min(lines, layout.body.size() / (2 * layout.header.size())) + 1;
        for (const PlannedColumn& column : plan.columns) {
            needed_ = std::max(needed_, column.index + 1);
            table.columns.push_back({column.rule, {}});
            table.columns.back().values.reserve(most_rows);
        }
        // Between blanks an empty cell leaves no trace, so a short row's cells cannot be placed.
        if (layout.separator == ' ') needed_ = layout.header.size();
    }

    void read_all() {
        line_ = layout_.header_line;
        for (std::string_view rest = layout_.body; !rest.empty();) {
            const std::string_view row = take_row(rest);
            ++line_;
            if (!is_comment(row)) read_row(row, rest.empty() && layout_.body.back() != '\n');
            if (row.find('\n') != std::string_view::npos) {
                line_ += static_cast<int>(std::count(row.begin(), row.end(), '\n'));
            }
        }
        report();
    }

private:
    Place here() const { return {table_.place.name, line_}; }

    std::optional<double> read_cell(ColumnReader& reader, std::size_t index) const {
        try {
            return reader.read(cells_[index]);
        } catch (const InputError& error) {
            throw InputError{here(), fmt::format("{}: {}", quote(layout_.header[index]), error.what())};
        }
    }

    void read_row(std::string_view row, bool lacks_line_end) {
        split_row(row, layout_.separator, cells_);
        const bool starts_with_number = !cells_.empty() && looks_numeric(cells_.front());
        if (!starts_with_number && !looks_like_data(cells_)) return check_text_row();
        if (cells_.size() < needed_ || filled_width(cells_) > layout_.header.size()) {
            if (!starts_with_number && filled_width(cells_) < 2) return;
            return reject_row(fmt::format("has {} cells for {} columns", filled_width(cells_), layout_.header.size()));
        }
        if (lacks_line_end && endings_.is_cut(cells_, needed_)) return reject_row("is cut short");
        if (plan_.time) {
            const auto time_s = read_cell(readers_.back(), *plan_.time);
            if (!time_s || !(std::abs(*time_s) < 1e15)) {
                return reject_row(fmt::format("has {} for its time", quote(cells_[*plan_.time])));
            }
            table_.time_s.push_back(*time_s);
        }
        endings_.add(cells_);
        table_.lines.push_back(line_);
        if (plan_.workload) table_.workloads.emplace_back(cells_[*plan_.workload]);
        for (std::size_t i = 0; i < plan_.columns.size(); ++i) {
            const std::size_t index = plan_.columns[i].index;
            const double value = readers_[i].read_short(cells_[index]);
            table_.columns[i].values.push_back(std::isnan(value) ? read_value(readers_[i], index) : value);
        }
    }

    double read_value(ColumnReader& reader, std::size_t index) {
        const auto value = read_cell(reader, index);
        if (!value && table_.notes.rejected.unreadable++ == 0) {
            first_unreadable_ = fmt::format("{}: {} in {} is not a number", here().text(), quote(cells_[index]),
                                            quote(layout_.header[index]));
        }
        return value.value_or(std::nan(""));
    }

    /// Titles and repeated headers are passed over, but a header in another order would misplace every value.
    void check_text_row() {
        if (header_keys_.empty()) {
            for (const std::string& name : layout_.header) {
                if (!name.empty()) header_keys_.push_back(column_key(name));
            }
            known_keys_.insert(header_keys_.begin(), header_keys_.end());
        }
        std::vector<std::string> keys;
        std::size_t known = 0;
        for (const std::string_view cell : cells_) {
            if (cell.empty()) continue;
            // Files that were joined keep their byte-order marks.
            keys.push_back(column_key(replace_all(std::string{cell}, "\uFEFF", "")));
            known += known_keys_.count(keys.back());
        }
        const bool is_cut_repeat = keys.size() <= header_keys_.size() && !keys.empty() &&
                                   std::equal(keys.begin(), keys.end() - 1, header_keys_.begin()) &&
                                   starts_with(header_keys_[keys.size() - 1], keys.back());
        if (known >= 2 && 2 * known > keys.size() && !is_cut_repeat) {
            throw InputError{here(), fmt::format("this header differs from the one on line {}; split the file here",
                                                 layout_.header_line)};
        }
    }

    void reject_row(const std::string& fault) {
        if (table_.notes.rejected.broken_rows++ == 0)
            first_broken_ = fmt::format("{}: the row {}", here().text(), fault);
    }

    void report() const {
        const Rejected& rejected = table_.notes.rejected;
        if (rejected.broken_rows > table_.lines.size()) {
            throw InputError{
                fmt::format("{}, and {} of {} rows cannot be read; check the separator and the time column",
                            first_broken_, rejected.broken_rows, rejected.broken_rows + table_.lines.size())};
        }
        if (table_.lines.empty()) throw InputError{table_.place, "there are no rows under the header"};
        std::vector<std::string>& warnings = table_.notes.warnings;
        if (rejected.broken_rows > 0) {
            warnings.push_back(fmt::format("{}; broken rows left out: {}", first_broken_, rejected.broken_rows));
        }
        if (rejected.unreadable > 0) {
            warnings.push_back(fmt::format("{}; such cells left out: {}", first_unreadable_, rejected.unreadable));
        }
    }

    const TableLayout& layout_;
    const ColumnPlan& plan_;
    LogTable& table_;
    std::vector<ColumnReader> readers_;
    /// A row with fewer cells lacks one that is read.
    std::size_t needed_ = 0;
    int line_ = 0;
    Cells cells_;
    RowEndings endings_;
    std::vector<std::string> header_keys_;
    std::set<std::string> known_keys_;
    std::string first_broken_;
    std::string first_unreadable_;
};

void multiply_currents(std::vector<TableColumn>& columns) {
    for (TableColumn& current : columns) {
        if (current.rule.unit->reading != Reading::current) continue;
        for (const TableColumn& voltage : columns) {
            if (voltage.rule.unit->kind != ChannelKind::voltage || voltage.rule.name != current.rule.name) continue;
            for (std::size_t i = 0; i < current.values.size(); ++i) current.values[i] *= voltage.values[i];
        }
    }
}

}  // namespace

LogTable read_log_table(const std::filesystem::path& path, const LogOptions& options, RowsAre rows) {
    LogTable table;
    table.place = Place{printable(path.string())};
    std::string text = read_file(path, largest_log_bytes);
    table.notes.sha256 = sha256_of(text);
    text = decode_text(std::move(text));
    // A power cut leaves zeros at the end of a file, and old Windows tools leave a Ctrl-Z.
    text.erase(text.find_last_not_of(std::string_view{"\0\x1A", 2}) + 1);
    const bool is_lists = is_yaml_series(text);
    if (is_lists) text = yaml_series_as_table(text, table.place.name);

    TableLayout layout = find_table(text, table.place);
    layout.is_lists = is_lists;
    const ColumnPlan plan = plan_columns(layout, options, rows, table.place, table.notes.warnings);
    table.format = plan.format;
    table.notes.format = plan.format.name;
    RowReader{layout, plan, table}.read_all();
    multiply_currents(table.columns);
    return table;
}

}  // namespace soctwin::logs
