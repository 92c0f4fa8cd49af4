#include "calibration/logs/row_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "calibration/logs/column_meanings.hpp"
#include "calibration/logs/device_rows.hpp"
#include "calibration/logs/row_faults.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

std::size_t count_decimals(std::string_view cell) {
    const auto mark =
        std::find_if(cell.rbegin(), cell.rend(), [](char letter) { return letter == '.' || letter == ','; });
    return mark == cell.rend() ? 0 : static_cast<std::size_t>(mark - cell.rbegin());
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
        : layout_{layout},
          plan_{plan},
          table_{table},
          readers_{make_readers(plan, layout, table.place)},
          rows_{layout.body, layout.separator, layout.body_line, RowSplitter::Comments::skipped},
          faults_{table} {
        for (std::size_t i = 0; i < layout.header.size(); ++i) {
            if (plan.has_other_use(i)) needed_ = i + 1;
        }
        read_width_ = needed_;
        for (const PlannedColumn& column : plan.columns) read_width_ = std::max(read_width_, column.index + 1);
        // Between blanks an empty cell leaves no trace, so a short row's cells cannot be placed.
        if (layout.separator == ' ') read_width_ = layout.header.size();
        if (!plan.format.allows_short_rows) needed_ = read_width_;
        if (plan.device.kind != DeviceSource::Kind::none) {
            devices_.emplace(layout, plan, readers_, table, faults_);
            return;
        }
        table.has_battery_status = plan.status.has_value();
        // A cell takes two bytes or more, which bounds what a file of blank lines can reserve.
        const auto lines = static_cast<std::size_t>(std::count(layout.body.begin(), layout.body.end(), '\n'));
        const std::size_t most_rows = std::min(lines, layout.body.size() / (2 * layout.header.size())) + 1;
        for (const PlannedColumn& column : plan.columns) {
            table.columns.push_back({column.rule, {}});
            table.columns.back().values.reserve(most_rows);
        }
    }

    void read_all() {
        for (Cells split; rows_.next();) {
            const bool is_short = layout_.separator == '\t' && rows_.cells().size() < layout_.header.size();
            if (is_short) split = rows_.cells();
            read_row(is_short && split_to_width(split, layout_.header.size()) ? split : rows_.cells());
        }
        faults_.report(good_rows_);
        if (table_.lines.empty()) throw InputError{table_.place, "there are no rows under the header"};
    }

private:
    void reject_row(const std::string& fault) { faults_.reject_row(rows_.line(), fault); }

    std::optional<double> read_time(const Cells& cells) {
        std::string_view cell = cells[*plan_.time];
        if (plan_.date) cell = date_and_time_.assign(cells[*plan_.date]).append(" ").append(cell);
        std::optional<double> time_s = readers_.back().read_short(cell);
        if (std::isnan(*time_s))
            time_s = faults_.read(readers_.back(), cell, layout_.header[*plan_.time], rows_.line());
        if (time_s && std::abs(*time_s) < 1e15) return time_s;
        reject_row(fmt::format("has {} for its time", quote(cell)));
        return std::nullopt;
    }

    void read_row(const Cells& cells) {
        const bool starts_with_number = !cells.empty() && looks_numeric(cells.front());
        if (!starts_with_number && !looks_like_data(cells)) return check_text_row(cells);
        if (cells.size() < needed_ || filled_width(cells) > layout_.header.size()) {
            if (!starts_with_number && filled_width(cells) < 2) return;
            return reject_row(fmt::format("has {} cells for {} columns", filled_width(cells), layout_.header.size()));
        }
        // Where rows may be short, only those of one length show how a row ends.
        RowEndings& endings = endings_[plan_.format.allows_short_rows ? cells.size() : 0];
        if (!rows_.has_line_end() && endings.is_cut(cells, read_width_)) return reject_row("is cut short");
        const std::optional<double> time_s = plan_.time ? read_time(cells) : std::nullopt;
        if (plan_.time && !time_s) return;
        endings.add(cells);
        ++good_rows_;
        if (devices_) return devices_->add(cells, time_s, rows_.line());

        if (plan_.status && is_on_charger(cells[*plan_.status])) table_.charger_rows.push_back(table_.lines.size());
        if (plan_.status && is_unknown_status(cells[*plan_.status])) {
            table_.unknown_status_rows.push_back(table_.lines.size());
        }
        if (time_s) table_.time_s.push_back(*time_s);
        table_.lines.push_back(rows_.line());
        if (plan_.workload) table_.workloads.emplace_back(cells[*plan_.workload]);
        for (std::size_t i = 0; i < plan_.columns.size(); ++i) {
            const std::size_t index = plan_.columns[i].index;
            const std::string_view cell = index < cells.size() ? cells[index] : "";
            table_.columns[i].values.push_back(
                faults_.read_value(readers_[i], cell, layout_.header[index], rows_.line()));
        }
    }

    /// Titles and repeated headers are passed over, but a header in another order would misplace every value.
    void check_text_row(const Cells& cells) {
        if (std::equal(cells.begin(), cells.end(), layout_.header.begin(), layout_.header.end())) {
            if (devices_) devices_->pass_header();
            return;
        }
        if (header_keys_.empty()) {
            for (const std::string& name : layout_.header) {
                if (!name.empty()) header_keys_.push_back(column_key(name));
            }
            known_keys_.insert(header_keys_.begin(), header_keys_.end());
        }
        std::vector<std::string> keys;
        std::size_t known = 0;
        for (const std::string_view cell : cells) {
            if (cell.empty()) continue;
            keys.push_back(column_key(cell));
            known += known_keys_.count(keys.back());
        }
        const bool is_cut_repeat = keys.size() <= header_keys_.size() && !keys.empty() &&
                                   std::equal(keys.begin(), keys.end() - 1, header_keys_.begin()) &&
                                   starts_with(header_keys_[keys.size() - 1], keys.back());
        if (known >= 2 && 2 * known > keys.size() && !is_cut_repeat) {
            throw InputError{
                Place{table_.place.name, rows_.line()},
                fmt::format("this header differs from the one on line {}; split the file here", layout_.header_line)};
        }
        if (devices_ && keys == header_keys_) devices_->pass_header();
    }

    const TableLayout& layout_;
    const ColumnPlan& plan_;
    LogTable& table_;
    std::vector<ColumnReader> readers_;
    RowSplitter rows_;
    RowFaults faults_;
    std::optional<DeviceRows> devices_;
    /// The number of cells up to the last that is read, and up to the last that a row must have.
    std::size_t read_width_ = 0;
    std::size_t needed_ = 0;
    std::size_t good_rows_ = 0;
    std::map<std::size_t, RowEndings> endings_;
    std::string date_and_time_;
    std::vector<std::string> header_keys_;
    std::set<std::string> known_keys_;
};

}  // namespace

void read_rows(const TableLayout& layout, const ColumnPlan& plan, LogTable& table) {
    RowReader{layout, plan, table}.read_all();
}

}  // namespace soctwin::logs
