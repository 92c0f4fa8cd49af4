#include "calibration/logs/device_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "calibration/logs/column_meanings.hpp"
#include "calibration/logs/device_column.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

/// What shows that rows come in rounds.
struct BurstRule {
    /// The rows of one round follow each other within this share of the pause before the next round.
    double step_share;
    /// How many rounds must have one length, and what share of all.
    std::size_t least_alike;
    double alike_share;
};

/// A pause that is little longer than the other steps could be jitter, so it must repeat more surely.
constexpr BurstRule clear_pause{0.45, 2, 0.75};
constexpr BurstRule slight_pause{0.85, 8, 0.9};

bool parts_rounds(const std::vector<double>& steps_s, double pause_s, const BurstRule& rule) {
    std::vector<std::size_t> lengths{1};
    for (const double step_s : steps_s) {
        if (step_s > pause_s) lengths.push_back(0);
        ++lengths.back();
    }
    const std::size_t usual = lengths[(lengths.size() - 1) / 2];
    const auto alike = static_cast<std::size_t>(std::count(lengths.begin(), lengths.end(), usual));
    return pause_s > 0 && usual > 1 && alike >= rule.least_alike &&
           static_cast<double>(alike) >= rule.alike_share * static_cast<double>(lengths.size() - 1);
}

/// The step that only the pause between two rounds exceeds, if rows come in bursts of one length.
std::optional<double> find_pause_s(const TableLayout& layout, const ColumnPlan& plan) {
    ColumnReader reader{*plan.format.time.unit, plan.format.decimal_mark.value_or('.'), plan.format.time.formats};
    std::vector<double> steps_s;
    std::optional<double> last_s;
    for (const Cells& row : layout.sample) {
        const auto time_s = reader.read(row[*plan.time]);
        if (!time_s || std::isnan(*time_s)) continue;
        if (last_s) steps_s.push_back(*time_s - *last_s);
        last_s = time_s;
    }
    std::vector<double> longest = steps_s;
    std::sort(longest.rbegin(), longest.rend());
    if (longest.size() < 3) return std::nullopt;
    // The logger may have stalled once, so the second longest step is tried too.
    for (const double step_s : {longest[0], longest[1]}) {
        if (parts_rounds(steps_s, step_s * clear_pause.step_share, clear_pause)) return step_s * clear_pause.step_share;
    }
    // Jitter moves the longest step, so a slight pause is sought among the usual ones, midway to the next shorter step.
    for (std::size_t i = slight_pause.least_alike - 1; i < longest.size(); ++i) {
        const double pause_s = (longest[i - 1] + longest[i]) / 2;
        if (longest[i] < slight_pause.step_share * longest[i - 1] && parts_rounds(steps_s, pause_s, slight_pause)) {
            return pause_s;
        }
    }
    return std::nullopt;
}

/// A summary alone may also repeat its header. It has the values of the whole machine in every row, whereas of the
/// devices' rows only each package's first has them.
bool has_round_after_header(const TableLayout& layout, const LogFormat& format) {
    constexpr std::size_t summary_and_two_packages = 3;
    const std::size_t count = std::min(layout.rows_to_repeat, layout.sample.size());
    if (count <= summary_and_two_packages) return count > 1;
    const auto end = layout.sample.begin() + static_cast<std::ptrdiff_t>(count);
    bool has_shared = false;
    for (std::size_t i = 0; i < layout.header.size(); ++i) {
        const auto rule = rule_for(format, layout.header[i]);
        if (!rule || rule->name.find(device_field) != std::string::npos) continue;
        if (std::any_of(layout.sample.begin(), end, [&](const Cells& row) { return row[i].empty(); })) return true;
        has_shared = true;
    }
    return !has_shared;
}

}  // namespace

DeviceSource find_device_source(const TableLayout& layout, const ColumnPlan& plan, const Place& place) {
    const DeviceRule& rule = plan.format.device;
    if (rule.columns.empty()) return {};
    std::optional<std::size_t> in_doubt;
    for (const std::string& name : rule.columns) {
        for (std::size_t i = 0; i < layout.header.size(); ++i) {
            if (!matches_column(name, layout.header[i])) continue;
            Cells cells;
            for (const Cells& row : layout.sample) cells.push_back(row[i]);
            // The later choices, such as a model's name, may be the same for two devices.
            if (name == rule.columns.front() || goes_round_in_order(cells)) return {DeviceSource::Kind::column, i};
            if (std::adjacent_find(cells.begin(), cells.end(), std::not_equal_to{}) != cells.end()) in_doubt = i;
        }
    }
    if (!plan.time && has_round_after_header(layout, plan.format)) return {DeviceSource::Kind::header};
    if (const auto pause_s = plan.time ? find_pause_s(layout, plan) : std::nullopt)
        return {DeviceSource::Kind::pause, 0, *pause_s};
    if (!in_doubt) return {};
    throw InputError{
        place,
        fmt::format("{0} shows several devices, but some may share a value; log the column {1} too, or, if none do, "
                    "give a format file with 'extends: {2}' and 'device: {{column: {3}}}'",
                    quote(layout.header[*in_doubt]), quote(rule.columns.front()), printable(plan.format.name),
                    printable(layout.header[*in_doubt]))};
}

DeviceRows::DeviceRows(const TableLayout& layout, const ColumnPlan& plan, const std::vector<ColumnReader>& readers,
                       LogTable& table, RowFaults& faults)
    : layout_{layout}, plan_{plan}, readers_{readers}, table_{table}, faults_{faults}, columns_{table} {
    for (const PlannedColumn& column : plan.columns) {
        is_shared_.push_back(column.rule.name.find(device_field) == std::string::npos);
    }
    const auto is_summary = [&](const Cells& row) { return is_missing(row[plan.device.column]); };
    has_summary_ =
        plan.format.device.has_summary && (plan.device.kind != DeviceSource::Kind::column ||
                                           std::any_of(layout.sample.begin(), layout.sample.end(), is_summary));
}

void DeviceRows::find_label(const Cells& cells, std::optional<double> time_s) {
    if (plan_.device.kind == DeviceSource::Kind::column) {
        label_.assign(cells[plan_.device.column]);
        // A spreadsheet may have written 1 as 1.0.
        if (ends_with(label_, ".0") && is_digit(label_.front())) label_.resize(label_.size() - 2);
        if (!looks_numeric(label_) && is_missing(label_)) label_.clear();
        return;
    }
    if (time_s && *time_s - last_time_s_ > plan_.device.pause_s) position_ = 0;
    last_time_s_ = time_s.value_or(0);
    label_ = has_summary_ && position_ == 0 ? "" : std::to_string(position_ - (has_summary_ ? 1 : 0));
    ++position_;
}

std::string DeviceRows::name_for(const ColumnRule& rule) const {
    const std::string label = as_name(label_);
    // A number joins the word before it, as in "gpu0", and a word stands apart, as in "gpu_a100".
    const std::size_t at = rule.name.find(device_field);
    const bool follows_word = at != std::string::npos && at > 0 && is_letter(rule.name[at - 1]);
    return replace_all(rule.name, device_field,
                       follows_word && !label.empty() && is_letter(label.front()) ? '_' + label : label);
}

/// One battery may rest while another supplies the board, so a row is on a charger only if all its devices are.
void DeviceRows::note_status(std::string_view status, bool starts_row) {
    const std::size_t row = table_.lines.size() - 1;
    std::vector<std::size_t>& charger_rows = table_.charger_rows;
    if (is_on_charger(status)) {
        if (starts_row) charger_rows.push_back(row);
    } else if (!charger_rows.empty() && charger_rows.back() == row) {
        charger_rows.pop_back();
    }
    if (is_unknown_status(status)) table_.unknown_status_rows.push_back(row);
}

void DeviceRows::add(const Cells& cells, std::optional<double> time_s, int line) {
    find_label(cells, time_s);
    if (label_.empty() && !plan_.format.device.has_summary) return faults_.reject_row(line, "names no device");
    Device& device = devices_[label_];
    device.columns.resize(plan_.columns.size());
    // turbostat stamps each CPU's row a little before the summary that it follows.
    const bool starts_row = device.rows == table_.lines.size() || (time_s && *time_s > table_.time_s.back());
    if (starts_row) {
        table_.lines.push_back(line);
        if (time_s) table_.time_s.push_back(*time_s);
    }
    device.rows = table_.lines.size();
    if (plan_.status) note_status(cells[*plan_.status], starts_row);
    for (std::size_t i = 0; i < plan_.columns.size(); ++i) {
        const auto& [index, rule] = plan_.columns[i];
        if (index >= cells.size() || cells[index].empty() || (is_shared_[i] && has_summary_ && !label_.empty()))
            continue;
        if (!device.columns[i]) device.columns[i] = columns_.column_for(rule, readers_[i], name_for(rule));
        const std::size_t column = *device.columns[i];
        const double value = faults_.read_value(columns_.reader(column), cells[index], layout_.header[index], line);
        if (!std::isnan(value) && !columns_.is_filled(column)) columns_.add(column, value);
    }
}

}  // namespace soctwin::logs
