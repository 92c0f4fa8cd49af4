#include "calibration/logs/inference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "calibration/logs/cell_number.hpp"
#include "calibration/logs/clock_text.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

using Role = HeaderMeaning::Role;

std::vector<double> sampled_numbers(const TableLayout& layout, std::size_t index) {
    std::vector<double> numbers;
    for (const Cells& row : layout.sample) {
        if (const auto number = read_number(row[index], ',')) numbers.push_back(number->value);
    }
    return numbers;
}

bool holds_clock_text(const TableLayout& layout, std::size_t index) {
    const auto is_time = [&](const Cells& row) { return ClockText{}.read(row[index]).has_value(); };
    return 2 * static_cast<std::size_t>(std::count_if(layout.sample.begin(), layout.sample.end(), is_time)) >
           layout.sample.size();
}

std::string yaml_quoted(const std::string& text) { return "'" + replace_all(printable(text), "'", "''") + "'"; }

/// Works out each column's meaning and collects what remains in doubt.
class Inference {
public:
    Inference(const TableLayout& layout, RowsAre rows, const Place& place, std::vector<std::string>& warnings)
        : layout_{layout}, rows_{rows}, place_{place}, warnings_{warnings} {
        for (std::size_t i = 0; i < layout.header.size(); ++i) meanings_.push_back(meaning_of_column(layout, i));
    }

    ColumnPlan plan() {
        plan_.format.name = "inferred";
        if (rows_ == RowsAre::moments) choose_time();
        for (std::size_t i = 0; i < meanings_.size(); ++i) {
            if (i != plan_.time && !layout_.header[i].empty()) plan_column(i);
        }
        if (column_lines_.empty()) {
            doubts_.emplace_back("no header names a quantity, as 'Power (W)' and 'temp_c' do");
            column_lines_ = "  'COLUMN': {kind: power, name: board, unit: W}\n";
        }
        if (!doubts_.empty()) throw InputError{place_, message()};
        warn_of_unused(unused_, place_, warnings_);
        return std::move(plan_);
    }

private:
    void note(const std::string& text) { warnings_.push_back(place_.text() + ": " + text); }

    /// Of several, the one that can be read and ticks most finely.
    void choose_time() {
        std::pair<bool, std::size_t> best{false, 0};
        int readable = 0;
        for (std::size_t i = 0; i < meanings_.size(); ++i) {
            if (meanings_[i].role != Role::time) continue;
            std::set<std::string_view> ticks;
            for (const Cells& row : layout_.sample) ticks.insert(row[i]);
            const std::pair merit{meanings_[i].unit != nullptr, ticks.size()};
            readable += merit.first ? 1 : 0;
            if (merit > best) std::tie(best, plan_.time) = std::pair{merit, i};
        }
        if (!plan_.time) {
            doubts_.emplace_back("no column is named as the time");
            time_line_ = "time: {column: '?', unit: s}  # or, if rows come at a fixed rate, time: {period: 100 ms}\n";
            return;
        }
        const std::string& column = layout_.header[*plan_.time];
        plan_.format.time = {column, meanings_[*plan_.time].unit};
        time_line_ = fmt::format("time: {{column: {}, {}\n", yaml_quoted(column), unit_text(*plan_.time, std::nullopt));
        if (readable > 1) note(fmt::format("several columns hold time; {} is used", quote(column)));
    }

    /// The end of a line of the format file. Records a doubt where the unit is unknown.
    std::string unit_text(std::size_t index, std::optional<ChannelKind> kind) {
        if (const LogUnit* unit = meanings_[index].unit) return fmt::format("unit: {}}}", unit->name);
        doubts_.push_back(fmt::format("the unit of {} is ambiguous", quote(layout_.header[index])));
        return "unit: '?'}  # one of: " + join(unit_names(kind));
    }

    bool has_channel(ChannelKind kind, const std::string& name) const {
        return std::any_of(meanings_.begin(), meanings_.end(), [&](const HeaderMeaning& other) {
            return other.role == Role::channel && other.kind == kind && other.name == name &&
                   (other.unit == nullptr || other.unit->reading == Reading::direct);
        });
    }

    /// A current serves only where it is the one way to that power. An energy may or may not be a running total.
    bool is_usable(const HeaderMeaning& meaning) const {
        if (meaning.role != Role::channel) return false;
        if (meaning.kind != ChannelKind::power || meaning.unit == nullptr) return true;
        if (meaning.unit->reading != Reading::current) return meaning.unit->reading == Reading::direct;
        return has_channel(ChannelKind::voltage, meaning.name) && !has_channel(ChannelKind::power, meaning.name);
    }

    /// In a table of runs, any column of numbers that is nothing else may be a counter.
    void settle_counter_in_run(std::size_t index) {
        HeaderMeaning& meaning = meanings_[index];
        const bool is_numeric = 2 * sampled_numbers(layout_, index).size() > layout_.sample.size();
        const std::set<std::string> labels{"", "id", "index", "row", "run", "sample", "iteration", "workload_id"};
        if (meaning.role == Role::unknown && is_numeric && labels.count(meaning.name) == 0) {
            meaning = {Role::channel, ChannelKind::counter, meaning.name};
        }
        if (meaning.role != Role::channel || meaning.kind != ChannelKind::counter || meaning.unit != nullptr) return;
        meaning.unit = find_unit("1/s");
        note(fmt::format("{} has no unit and is read as events per second", quote(layout_.header[index])));
    }

    /// A share over 1 is a percentage. One that stays under 1 could be either.
    void settle_percentage(std::size_t index) {
        HeaderMeaning& meaning = meanings_[index];
        if (meaning.role != Role::channel || meaning.kind != ChannelKind::utilization || meaning.unit != nullptr)
            return;
        const std::vector<double> numbers = sampled_numbers(layout_, index);
        if (std::count_if(numbers.begin(), numbers.end(), [](double number) { return number > 2 && number <= 100; }) <
            2)
            return;
        meaning.unit = find_unit("percent");
        note(
            fmt::format("{} has no unit and is read as a percentage, since it passes 1", quote(layout_.header[index])));
    }

    void plan_column(std::size_t index) {
        const std::string& column = layout_.header[index];
        HeaderMeaning& meaning = meanings_[index];
        if (meaning.role == Role::workload && !plan_.workload) {
            plan_.workload = index;
            plan_.format.workload = column;
            return;
        }
        if (rows_ == RowsAre::runs) settle_counter_in_run(index);
        settle_percentage(index);
        if (!is_usable(meaning)) {
            unused_.push_back(column);
            return;
        }
        if (!taken_.insert({meaning.kind, meaning.name}).second) {
            doubts_.push_back(fmt::format("{} is ambiguous: an earlier column also gives {} '{}'", quote(column),
                                          name_of(meaning.kind), meaning.name));
            meaning.name += fmt::format("_{}", index + 1);
        }
        column_lines_ += fmt::format("  {}: {{kind: {}, name: {}, {}\n", yaml_quoted(column), name_of(meaning.kind),
                                     meaning.name, unit_text(index, meaning.kind));
        plan_.columns.push_back({index, {column, meaning.name, meaning.unit}});
    }

    std::string message() const {
        std::string text = fmt::format(
            "{}. Put units in the header, as in 'time_ms' and 'Power (W)', or save the lines below as my-log.yaml, "
            "replace each '?', and add --format my-log.yaml\n\n{}",
            join(doubts_, "; "), time_line_);
        if (plan_.workload) text += fmt::format("workload: {}\n", yaml_quoted(plan_.format.workload));
        text += "columns:\n" + column_lines_;
        std::vector<std::string> ignored(unused_.size());
        std::transform(unused_.begin(), unused_.end(), ignored.begin(), yaml_quoted);
        if (!ignored.empty()) text += fmt::format("ignore: [{}]\n", join(ignored));
        text.pop_back();
        return text;
    }

    const TableLayout& layout_;
    RowsAre rows_;
    const Place& place_;
    std::vector<std::string>& warnings_;
    std::vector<HeaderMeaning> meanings_;
    ColumnPlan plan_;
    std::set<std::pair<ChannelKind, std::string>> taken_;
    std::vector<std::string> unused_;
    std::vector<std::string> doubts_;
    std::string time_line_;
    std::string column_lines_;
};

}  // namespace

const LogUnit* unix_time_unit(const TableLayout& layout, std::size_t index) {
    std::vector<double> numbers = sampled_numbers(layout, index);
    if (numbers.empty()) return nullptr;
    std::sort(numbers.begin(), numbers.end());
    for (const char* name : {"s", "ms", "us", "ns"}) {
        const double seconds = find_unit(name)->apply(numbers[numbers.size() / 2]);
        if (seconds >= 1e9 && seconds < 4e9) return find_unit(name);
    }
    return nullptr;
}

HeaderMeaning meaning_of_column(const TableLayout& layout, std::size_t index) {
    std::string_view stated_unit = layout.units[index];
    for (const Cells& row : layout.sample) {
        const auto number = stated_unit.empty() ? read_number(row[index], '.') : std::nullopt;
        if (number && find_unit(number->suffix) != nullptr) stated_unit = number->suffix;
    }
    HeaderMeaning meaning = read_header_words(layout.header[index], stated_unit);
    if (meaning.role != Role::channel && holds_clock_text(layout, index)) {
        return {Role::time, {}, {}, find_unit(clock_text_unit)};
    }
    if (meaning.role == Role::time && meaning.unit == nullptr) meaning.unit = unix_time_unit(layout, index);
    return meaning;
}

ColumnPlan infer_columns(const TableLayout& layout, RowsAre rows, const Place& place,
                         std::vector<std::string>& warnings) {
    return Inference{layout, rows, place, warnings}.plan();
}

void warn_of_unused(const std::vector<std::string>& columns, const Place& place, std::vector<std::string>& warnings) {
    if (columns.empty()) return;
    std::vector<std::string> quoted(columns.size());
    std::transform(columns.begin(), columns.end(), quoted.begin(), quote);
    warnings.push_back(
        fmt::format("{}: not imported: {}; a format file can say what a column holds", place.text(), join(quoted)));
}

}  // namespace soctwin::logs
