#include "calibration/logs/column_reader.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <limits>

#include "calibration/logs/missing.hpp"
#include "calibration/logs/sensor_faults.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

constexpr const char* mark_remedy =
    "write the numbers with a decimal point and no other mark, or give a format file with 'decimal_mark: comma' or "
    "'decimal_mark: point'";

/// "2,125" watts has a decimal comma, since no board draws 2125 W.
MarkClue clue_in(std::string_view cell, const LogUnit& unit) {
    const MarkClue clue = mark_clue(cell);
    const bool is_comma = clue == MarkClue::comma_or_thousands;
    if ((!is_comma && clue != MarkClue::point_or_thousands) || !unit.kind || unit.reading != Reading::direct)
        return clue;
    const auto as_thousands = read_number(cell, is_comma ? '.' : ',');
    if (!as_thousands || !as_thousands->suffix.empty() || is_plausible(*unit.kind, unit.apply(as_thousands->value)))
        return clue;
    return is_comma ? MarkClue::comma : MarkClue::point;
}

}  // namespace

void MarksSeen::add(std::string_view cell, const LogUnit& unit) {
    if (cell.find_first_of(".,") == std::string_view::npos) return;
    const MarkClue clue = clue_in(cell, unit);
    point = point || clue == MarkClue::point;
    comma = comma || clue == MarkClue::comma;
    doubtful_point = doubtful_point || clue == MarkClue::point_or_thousands;
}

std::optional<char> MarksSeen::only_one() const {
    if (point == comma) return std::nullopt;
    return comma ? ',' : '.';
}

std::optional<double> ColumnReader::read(std::string_view cell) {
    cell = trim(cell);
    if (unit_->reading == Reading::proc_stat) {
        if (const auto share = read_proc_stat(cell)) return share;
    } else if (!holds_numbers_) {
        if (const auto time = clock_.read(cell)) return time->value();
    } else if (const auto number = read_number(cell, decimal_mark_)) {
        const LogUnit* unit = number->suffix.empty() ? unit_ : find_unit(number->suffix);
        if (unit != nullptr && unit->kind == unit_->kind && unit->reading == unit_->reading) {
            const std::size_t end = cell.find_last_of("0123456789", cell.size() - number->suffix.size() - 1) + 1;
            suffix_ = cell.substr(end);
            suffix_unit_ = unit;
            return unit->apply(number->value);
        }
    } else if (mark_clue(cell) == MarkClue::comma_or_thousands && !decimal_mark_) {
        throw InputError{fmt::format("{} is ambiguous: its comma may be a decimal mark or separate thousands; {}",
                                     quote(cell), mark_remedy)};
    }
    return is_missing(cell) ? std::optional{missing} : std::nullopt;
}

std::optional<double> ColumnReader::read_proc_stat(std::string_view cell) {
    // user, nice, system, idle, iowait, irq, softirq
    std::array<std::uint64_t, 7> ticks{};
    if (!starts_with(cell, "cpu")) return std::nullopt;
    const char* const end = cell.data() + cell.size();
    const char* at = cell.data() + std::min(cell.find(' '), cell.size());
    double all = 0;
    for (std::uint64_t& count : ticks) {
        while (at != end && *at == ' ') ++at;
        const auto parsed = std::from_chars(at, end, count);
        if (parsed.ec != std::errc{}) return std::nullopt;
        at = parsed.ptr;
        all += static_cast<double>(count);
    }
    const double idle = static_cast<double>(ticks[3]) + static_cast<double>(ticks[4]);
    const double elapsed = all - last_ticks_.value_or(all);
    const double share = elapsed > 0 ? 1 - (idle - last_idle_ticks_) / elapsed : missing;
    last_ticks_ = all;
    last_idle_ticks_ = idle;
    return share;
}

std::vector<ColumnReader> make_readers(const ColumnPlan& plan, const TableLayout& layout, const Place& place) {
    std::vector<std::pair<std::size_t, const LogUnit*>> columns;
    for (const PlannedColumn& column : plan.columns) columns.emplace_back(column.index, column.rule.unit);
    if (plan.time) columns.emplace_back(*plan.time, plan.format.time.unit);

    MarksSeen in_file;
    std::vector<MarksSeen> in_column(columns.size());
    for (const Cells& row : layout.sample) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            if (columns[i].second->name == clock_text_unit) continue;
            in_column[i].add(row[columns[i].first], *columns[i].second);
            in_file.point = in_file.point || in_column[i].point;
            in_file.comma = in_file.comma || in_column[i].comma;
        }
    }
    std::vector<ColumnReader> readers;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        std::optional<char> mark = plan.format.decimal_mark;
        if (!mark) mark = in_column[i].only_one();
        if (!mark) mark = in_file.only_one();
        if (!mark && in_file.comma && in_column[i].doubtful_point) {
            throw InputError{
                place,
                fmt::format(
                    "the points in {} are ambiguous, since the file has both decimal points and decimal commas; {}",
                    quote(layout.header[columns[i].first]), mark_remedy)};
        }
        readers.emplace_back(*columns[i].second, mark, plan.format.time.formats);
    }
    return readers;
}

}  // namespace soctwin::logs
