#include "calibration/logs/inference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "calibration/logs/column_meanings.hpp"
#include "calibration/logs/device_column.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

using Role = HeaderMeaning::Role;

/// Works out each column's meaning and collects what remains in doubt.
class Inference {
public:
    Inference(const TableLayout& layout, RowsAre rows, const Place& place, std::vector<std::string>& warnings)
        : layout_{layout}, rows_{rows}, place_{place}, warnings_{warnings}, meanings_{meanings_of_columns(layout)} {}

    ColumnPlan plan() {
        plan_.format.name = inferred_format_name;
        if (rows_ == RowsAre::moments) choose_time();
        if (plan_.time) choose_companions();
        for (std::size_t i = 0; i < meanings_.size(); ++i) {
            if (!plan_.has_other_use(i) && !layout_.header[i].empty()) plan_column(i);
        }
        if (column_lines_.empty()) {
            doubts_.emplace_back("no header names a quantity, as 'Power (W)' and 'temp_c' do");
            column_lines_ = "  'COLUMN': {kind: power, name: board, unit: W}\n";
        }
        plan_.format.as_file = format_file();
        if (!doubts_.empty()) throw InputError{place_, message()};
        warn_of_unused(unused_, place_, warnings_);
        return std::move(plan_);
    }

private:
    void note(const std::string& text) { warnings_.push_back(place_.text() + ": " + text); }

    void choose_time() {
        plan_.time = find_time_column(layout_, meanings_);
        if (!plan_.time) {
            doubts_.emplace_back("no column is named as the time");
            time_line_ = "time: {column: '?', unit: s}  # or, if rows come at a fixed rate, time: {period: 100 ms}\n";
            return;
        }
        const std::string& column = layout_.header[*plan_.time];
        plan_.format.time = {column, meanings_[*plan_.time].unit};
        time_line_ = fmt::format("time: {{column: {}, {}\n", yaml_quoted(column), unit_text(*plan_.time, std::nullopt));
        const auto is_readable = [](const HeaderMeaning& other) {
            return other.role == Role::time && other.unit != nullptr;
        };
        if (std::count_if(meanings_.begin(), meanings_.end(), is_readable) > 1) {
            note(fmt::format("several columns hold time; {} is used", quote(column)));
        }
    }

    /// The columns that say more of a row's time, its battery or its device.
    void choose_companions() {
        if (const LogUnit* unit = plan_.format.time.unit; unit != nullptr && unit->name == clock_text_unit) {
            plan_.date = find_date_column(layout_, *plan_.time);
        }
        plan_.status = find_status_column(layout_);
        const auto device = find_device_column(layout_, meanings_, *plan_.time);
        if (!device) return;
        plan_.device = {DeviceSource::Kind::column, *device};
        plan_.format.device.columns = {layout_.header[*device]};
        time_line_ += fmt::format("device: {{column: {}}}\n", yaml_quoted(layout_.header[*device]));
    }

    /// The device's name takes the place of one that the header leaves open: "big", "gpu0" or "gpu0_dram".
    std::string name_in_format(const HeaderMeaning& meaning) const {
        if (plan_.device.kind == DeviceSource::Kind::none) return meaning.name;
        const std::size_t index = plan_.device.column;
        const bool is_open = meaning.name == default_channel_name(meaning.kind);
        std::string device{device_field};
        if (2 * sampled_numbers(layout_, index).size() > layout_.sample.size()) {
            const std::string header = as_name(layout_.header[index]);
            const std::string word = header.substr(0, header.find('_'));
            if (word == meaning.name) return word + device;
            if (word == "index" || word == "id") return (is_open ? "device" : meaning.name) + device;
            device = word + device;
        }
        if (is_open) return device;
        return device + (meaning.kind == ChannelKind::counter ? '.' : '_') + meaning.name;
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
        return !has_channel(ChannelKind::power, meaning.name);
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
        const std::string name = name_in_format(meaning);
        column_lines_ += fmt::format("  {}: {{kind: {}, name: {}, {}\n", yaml_quoted(column), name_of(meaning.kind),
                                     name == meaning.name ? name : yaml_quoted(name), unit_text(index, meaning.kind));
        plan_.columns.push_back({index, {column, name, meaning.unit}});
    }

    std::string message() const {
        std::string text = fmt::format(
            "{}. Put units in the header, as in 'time_ms' and 'Power (W)', or save the lines below as my-log.yaml, "
            "replace each '?', and add --format my-log.yaml\n\n{}",
            join(doubts_, "; "), plan_.format.as_file);
        text.pop_back();
        return text;
    }

    std::string format_file() const {
        std::string text = time_line_;
        if (plan_.workload) text += fmt::format("workload: {}\n", yaml_quoted(plan_.format.workload));
        text += "columns:\n" + column_lines_;
        std::vector<std::string> ignored(unused_.size());
        std::transform(unused_.begin(), unused_.end(), ignored.begin(), yaml_quoted);
        if (!ignored.empty()) text += fmt::format("ignore: [{}]\n", join(ignored));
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

std::optional<std::size_t> find_time_column(const TableLayout& layout, const std::vector<HeaderMeaning>& meanings) {
    std::vector<std::size_t> candidates;
    for (std::size_t i = 0; i < meanings.size(); ++i) {
        if (meanings[i].role == Role::time) candidates.push_back(i);
    }
    if (candidates.empty()) return std::nullopt;
    const auto merit = [&](std::size_t index) {
        std::set<std::string_view> ticks;
        for (const Cells& row : layout.sample) ticks.insert(row[index]);
        return std::pair{meanings[index].unit != nullptr, ticks.size()};
    };
    return *std::max_element(candidates.begin(), candidates.end(), [&](auto a, auto b) { return merit(a) < merit(b); });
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
