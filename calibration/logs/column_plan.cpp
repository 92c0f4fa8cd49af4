#include "calibration/logs/column_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "calibration/logs/inference.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

std::size_t index_of(const std::string& column, const LogFormat& format, const TableLayout& layout,
                     const Place& place) {
    for (std::size_t i = 0; i < layout.header.size(); ++i) {
        if (match_column(column, layout.header[i])) return i;
    }
    throw InputError{place, fmt::format("the format {} needs a column {}; {}", quote(format.name), quote(column),
                                        suggest(column, layout.header))};
}

std::optional<ColumnRule> rule_for(const std::string& column, const LogFormat& format) {
    const auto is_exact = [&](const ColumnRule& rule) { return rule.column == column; };
    if (const auto exact = std::find_if(format.columns.begin(), format.columns.end(), is_exact);
        exact != format.columns.end()) {
        return *exact;
    }
    for (const ColumnRule& rule : format.columns) {
        if (const auto starred = match_column(rule.column, column)) {
            return ColumnRule{column, replace_all(rule.name, "*", *starred), rule.unit, rule.wraps_at};
        }
    }
    return std::nullopt;
}

bool has_channel(const ColumnPlan& plan, std::optional<ChannelKind> kind, const std::string& name) {
    return std::any_of(plan.columns.begin(), plan.columns.end(), [&](const PlannedColumn& column) {
        return column.rule.unit->kind == kind && column.rule.name == name;
    });
}

void check_channels(const ColumnPlan& plan, const TableLayout& layout, const Place& place) {
    if (plan.columns.empty()) {
        throw InputError{place, fmt::format("the format {} names none of these columns: {}; choose another, or leave "
                                            "--format out",
                                            quote(plan.format.name), quote(join(layout.header)))};
    }
    std::map<std::pair<ChannelKind, std::string>, std::string> source_of;
    for (const auto& [index, rule] : plan.columns) {
        const auto [first, is_new] = source_of.insert({{*rule.unit->kind, rule.name}, rule.column});
        if (!is_new) {
            throw InputError{
                place, fmt::format("the columns {} and {} both give {} '{}'; rename or remove one",
                                   quote(first->second), quote(rule.column), name_of(*rule.unit->kind), rule.name)};
        }
        if (rule.unit->reading == Reading::current && !has_channel(plan, ChannelKind::voltage, rule.name)) {
            throw InputError{place, fmt::format("the current in {} gives power only with a voltage named '{}'; add "
                                                "that column to the format",
                                                quote(rule.column), rule.name)};
        }
    }
}

/// Adds the columns that a recognised format does not know, where their headers say enough.
void add_extra_columns(ColumnPlan& plan, const std::vector<std::size_t>& extra, const TableLayout& layout,
                       const Place& place, std::vector<std::string>& warnings) {
    std::vector<std::string> unused;
    for (const std::size_t index : extra) {
        const HeaderMeaning meaning = meaning_of_column(layout, index);
        if (meaning.role == HeaderMeaning::Role::channel && meaning.unit != nullptr &&
            meaning.unit->reading == Reading::direct && !has_channel(plan, meaning.kind, meaning.name)) {
            plan.columns.push_back({index, {layout.header[index], meaning.name, meaning.unit}});
        } else {
            unused.push_back(layout.header[index]);
        }
    }
    warn_of_unused(unused, place, warnings);
}

/// Versions of one logger differ in how they write time, and a recognised header does not show it.
void match_time_to_cells(ColumnPlan& plan, const TableLayout& layout, const Place& place,
                         std::vector<std::string>& warnings) {
    const LogUnit* shown = meaning_of_column(layout, *plan.time).unit;
    if (shown == nullptr || shown->name != clock_text_unit) shown = unix_time_unit(layout, *plan.time);
    const LogUnit*& unit = plan.format.time.unit;
    // A count of a finer unit may pass for Unix time in a coarser one, but no log lasts for millennia.
    if (shown == nullptr || (shown->name != clock_text_unit && shown->scale >= unit->scale) || shown == unit) return;
    warnings.push_back(fmt::format("{}: {} is read as '{}', as its values show, in place of the format's '{}'",
                                   place.text(), quote(layout.header[*plan.time]), shown->name, unit->name));
    unit = shown;
}

}  // namespace

ColumnPlan plan_columns(const TableLayout& layout, const LogOptions& options, RowsAre rows, const Place& file,
                        std::vector<std::string>& warnings) {
    const Place place{file.name, layout.header_line};
    auto known = options.format ? load_log_format(*options.format) : recognise_format(layout.header, layout.is_lists);
    if (!known) return infer_columns(layout, rows, place, warnings);

    ColumnPlan plan{std::move(*known), {}, {}, {}};
    const LogFormat& format = plan.format;
    if (format.time.unit != nullptr) plan.time = index_of(format.time.column, format, layout, place);
    if (plan.time) match_time_to_cells(plan, layout, place, warnings);
    if (!format.workload.empty()) plan.workload = index_of(format.workload, format, layout, place);
    if (rows == RowsAre::moments && !plan.time && !format.time.period) {
        throw InputError{Place{printable(format.name)},
                         "the key 'time' is missing; add time: {column: NAME, unit: s} or time: {period: 100 ms}"};
    }
    std::vector<std::size_t> extra;
    for (std::size_t i = 0; i < layout.header.size(); ++i) {
        const std::string& column = layout.header[i];
        const auto matches = [&](const std::string& pattern) { return match_column(pattern, column); };
        if (i == plan.time || i == plan.workload || column.empty()) continue;
        if (std::any_of(format.ignore.begin(), format.ignore.end(), matches)) continue;
        if (auto rule = rule_for(column, format)) {
            rule->column = column;
            plan.columns.push_back({i, std::move(*rule)});
        } else {
            extra.push_back(i);
        }
    }
    if (!options.format) {
        add_extra_columns(plan, extra, layout, place, warnings);
    } else {
        std::vector<std::string> unused;
        for (const std::size_t index : extra) unused.push_back(layout.header[index]);
        warn_of_unused(unused, place, warnings);
    }
    check_channels(plan, layout, place);
    if (!format.warning.empty()) warnings.push_back(file.name + ": " + printable(trim(format.warning)));
    return plan;
}

}  // namespace soctwin::logs
