#include "calibration/logs/column_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "calibration/logs/column_meanings.hpp"
#include "calibration/logs/device_rows.hpp"
#include "calibration/logs/inference.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

std::optional<std::size_t> find_column(const std::string& column, const TableLayout& layout) {
    for (std::size_t i = 0; i < layout.header.size(); ++i) {
        if (matches_column(column, layout.header[i])) return i;
    }
    return std::nullopt;
}

std::size_t index_of(const std::string& column, const LogFormat& format, const TableLayout& layout,
                     const Place& place) {
    if (const auto index = find_column(column, layout)) return *index;
    throw InputError{place, fmt::format("the format {} needs a column {}; {}", quote(format.name), quote(column),
                                        suggest(column, layout.header))};
}

/// A current and a power of one name are two ways to one channel, and do not clash.
using ChannelKey = std::tuple<ChannelKind, bool, std::string>;

ChannelKey key_of(const LogUnit& unit, const std::string& name) {
    return {*unit.kind, unit.reading == Reading::current, name};
}

void check_channels(const ColumnPlan& plan, const TableLayout& layout, const Place& place) {
    if (plan.columns.empty()) {
        throw InputError{place, fmt::format("the format {} names none of these columns: {}; choose another, or leave "
                                            "--format out",
                                            quote(plan.format.name), quote(join(layout.header)))};
    }
    std::map<ChannelKey, std::string> source_of;
    for (const auto& [index, rule] : plan.columns) {
        if (rule.is_fallback) continue;
        const auto [first, is_new] = source_of.insert({key_of(*rule.unit, rule.name), rule.column});
        if (!is_new) {
            throw InputError{
                place, fmt::format("the columns {} and {} both give {} '{}'; rename or remove one",
                                   quote(first->second), quote(rule.column), name_of(*rule.unit->kind), rule.name)};
        }
    }
}

/// Adds the columns that a recognised format does not know, where their headers say enough. Returns the others.
std::vector<std::size_t> add_extra_columns(ColumnPlan& plan, const std::vector<std::size_t>& extra,
                                           const TableLayout& layout) {
    const std::vector<HeaderMeaning> meanings = meanings_of_columns(layout);
    std::set<ChannelKey> taken;
    for (const PlannedColumn& column : plan.columns) taken.insert(key_of(*column.rule.unit, column.rule.name));
    std::vector<std::size_t> unused;
    for (const std::size_t index : extra) {
        const HeaderMeaning& meaning = meanings[index];
        if (meaning.role == HeaderMeaning::Role::channel && meaning.unit != nullptr &&
            (meaning.unit->reading == Reading::direct || meaning.unit->reading == Reading::current) &&
            taken.insert(key_of(*meaning.unit, meaning.name)).second) {
            plan.columns.push_back({index, {layout.header[index], meaning.name, meaning.unit}});
        } else {
            unused.push_back(index);
        }
    }
    return unused;
}

/// Versions of one logger differ in how they write time, and a recognised header does not show it.
void match_time_to_cells(ColumnPlan& plan, const TableLayout& layout, const Place& place,
                         std::vector<std::string>& warnings) {
    const LogUnit* shown = meaning_of_column(layout, *plan.time).unit;
    if (shown == nullptr || shown->name != clock_text_unit) shown = unix_time_unit(layout, *plan.time);
    const LogUnit*& unit = plan.format.time.unit;
    if (shown == nullptr || shown == unit) return;
    // A count of a finer unit may pass for Unix time in a coarser one, but no log lasts for millennia.
    if (shown->name != clock_text_unit && unit->name != clock_text_unit && shown->scale >= unit->scale) return;
    warnings.push_back(fmt::format("{}: {} is read as '{}', as its values show, in place of the format's '{}'",
                                   place.text(), quote(layout.header[*plan.time]), shown->name, unit->name));
    unit = shown;
}

void try_slow_unit(TimeRule& time, std::vector<double> stamps) {
    std::sort(stamps.begin(), stamps.end());
    if (stamps.size() < 2) return;
    const double step_s = time.unit->apply(stamps.back() - stamps.front()) / static_cast<double>(stamps.size() - 1);
    if (Seconds{step_s} >= time.slow_period) time.unit = time.slow_unit;
}

void plan_time(ColumnPlan& plan, const TableLayout& layout, bool is_recognised, RowsAre rows, const Place& place,
               std::vector<std::string>& warnings) {
    TimeRule& time = plan.format.time;
    if (time.unit != nullptr) {
        // People put their own stamps before a tool's columns.
        const bool may_lack = time.period || (is_recognised && rows == RowsAre::moments && !time.is_duration);
        plan.time = may_lack ? find_column(time.column, layout) : index_of(time.column, plan.format, layout, place);
        if (plan.time && time.slow_unit != nullptr) try_slow_unit(time, sampled_numbers(layout, *plan.time));
        if (plan.time) match_time_to_cells(plan, layout, place, warnings);
    }
    if (rows == RowsAre::moments && !plan.time && (!time.period || time.is_period_assumed)) {
        const std::vector<HeaderMeaning> meanings = meanings_of_columns(layout);
        const auto found = find_time_column(layout, meanings);
        if (found && meanings[*found].unit != nullptr) {
            plan.time = found;
            time = {layout.header[*found], meanings[*found].unit};
        } else if (!time.period) {
            throw InputError{
                place, fmt::format("{0}no header shows the time and its unit; log one, or "
                                   "give a format file with 'extends: {1}' and 'time: {{column: NAME, unit: s}}' or "
                                   "'time: {{period: 100 ms}}'",
                                   is_recognised ? "" : "the key 'time' is missing from the format, and ",
                                   printable(plan.format.name))};
        }
    }
    if (plan.time && time.unit->name == clock_text_unit) plan.date = find_date_column(layout, *plan.time);
}

void plan_channels(ColumnPlan& plan, const TableLayout& layout, bool is_recognised, const Place& place,
                   std::vector<std::string>& warnings) {
    const LogFormat& format = plan.format;
    const bool has_devices = plan.device.kind != DeviceSource::Kind::none;
    const bool ignores_others = std::count(format.ignore.begin(), format.ignore.end(), "*") > 0;
    std::vector<std::size_t> extra;
    for (std::size_t i = 0; i < layout.header.size(); ++i) {
        const std::string& column = layout.header[i];
        if (plan.has_other_use(i) || column.empty() || is_ignored(format, column)) continue;
        if (auto rule = rule_for(format, column)) {
            if (!has_devices) rule->name = replace_all(rule->name, device_field, "");
            if (rule->name.empty()) rule->name = as_name(column);
            plan.columns.push_back({i, std::move(*rule)});
        } else if (!ignores_others) {
            extra.push_back(i);
        }
    }
    if (is_recognised && !has_devices && !extra.empty()) extra = add_extra_columns(plan, extra, layout);
    std::vector<std::string> unused(extra.size());
    std::transform(extra.begin(), extra.end(), unused.begin(), [&](std::size_t i) { return layout.header[i]; });
    warn_of_unused(unused, place, warnings);
    check_channels(plan, layout, place);
}

}  // namespace

ColumnPlan plan_columns(const TableLayout& layout, const std::optional<LogFormat>& chosen, RowsAre rows,
                        const Place& file, std::vector<std::string>& warnings) {
    const Place place{file.name, layout.header_line};
    const LogFormat* known =
        chosen ? &*chosen : recognise_format(layout.header, layout.is_lists ? Layout::lists : Layout::table);
    if (known == nullptr) return infer_columns(layout, rows, place, warnings);

    ColumnPlan plan{*known};
    plan_time(plan, layout, !chosen, rows, place, warnings);
    if (!known->workload.empty()) plan.workload = index_of(known->workload, *known, layout, place);
    if (rows == RowsAre::moments) {
        plan.status = find_status_column(layout);
        plan.device = find_device_source(layout, plan, place);
    }
    plan_channels(plan, layout, !chosen, place, warnings);
    return plan;
}

}  // namespace soctwin::logs
