#include "calibration/logs/table_channels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "calibration/logs/inference.hpp"
#include "calibration/logs/missing.hpp"
#include "calibration/logs/power_signs.hpp"
#include "calibration/logs/unit_choice.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

template <typename Predicate>
void remove_columns(LogTable& table, const Predicate& is_unwanted) {
    std::vector<TableColumn> kept;
    for (TableColumn& column : table.columns) {
        if (!is_unwanted(column)) kept.push_back(std::move(column));
    }
    table.columns = std::move(kept);
}

void remove_empty_columns(LogTable& table) {
    std::vector<std::string> names;
    remove_columns(table, [&](const TableColumn& column) {
        if (!std::all_of(column.values.begin(), column.values.end(), [](double v) { return std::isnan(v); }))
            return false;
        if (!table.format.has_patterns())
            names.push_back(quote(table.is_sparse ? column.rule.name : column.rule.column));
        return true;
    });
    if (names.empty()) return;
    table.notes.warnings.push_back(
        fmt::format("{}: switched off or without values, and left out: {}", table.place.name, join(names)));
}

/// Pairs the values that the two columns have in one row.
void multiply(TableColumn& current, const TableColumn& voltage) {
    std::size_t at = 0;
    for (std::size_t i = 0; i < current.values.size(); ++i) {
        while (at < voltage.values.size() && voltage.row_of(at) < current.row_of(i)) ++at;
        const bool is_paired = at < voltage.values.size() && voltage.row_of(at) == current.row_of(i);
        current.values[i] *= is_paired ? voltage.values[at] : missing;
    }
}

std::string missing_voltage_text(const LogTable& table, const ColumnRule& rule) {
    const TimeRule& time = table.format.time;
    const bool is_inferred = table.format.name == inferred_format_name;
    const std::string start =
        is_inferred && time.unit != nullptr
            ? fmt::format("time: {{column: {}, unit: {}}}", yaml_quoted(time.column), time.unit->name)
            : "extends: " + yaml_quoted(table.format.name);
    return fmt::format(
        "the current in {} gives power only with a voltage named '{}'. Log that voltage, or save the lines below as "
        "my-log.yaml, replace '?' with the supply voltage, such as 3.85 V, and add --format my-log.yaml\n\n"
        "{}\ncolumns:\n  {}: {{kind: power, name: {}, unit: {}, voltage: '?'}}",
        quote(rule.column), rule.name, start, yaml_quoted(rule.column), rule.name, rule.unit->name);
}

const TableColumn* find_voltage(const LogTable& table, const std::string& name) {
    const auto found = std::find_if(table.columns.begin(), table.columns.end(), [&](const TableColumn& column) {
        return column.kind() == ChannelKind::voltage && column.rule.name == name;
    });
    return found != table.columns.end() ? &*found : nullptr;
}

/// A current serves only with a voltage, and where no column gives that power.
void remove_unusable_currents(LogTable& table) {
    std::set<std::string> unwanted;
    for (const TableColumn& column : table.columns) {
        if (column.kind() == ChannelKind::power && !column.is_current()) unwanted.insert(column.rule.name);
    }
    std::vector<ColumnRule> unpaired;
    for (const TableColumn& column : table.columns) {
        if (!column.is_current() || column.rule.voltage || find_voltage(table, column.rule.name) != nullptr) continue;
        if (unwanted.insert(column.rule.name).second) unpaired.push_back(column.rule);
    }
    remove_columns(
        table, [&](const TableColumn& column) { return column.is_current() && unwanted.count(column.rule.name) > 0; });
    if (unpaired.empty()) return;
    if (table.columns.empty()) throw InputError{table.place, missing_voltage_text(table, unpaired.front())};
    for (const ColumnRule& rule : unpaired) {
        table.notes.warnings.push_back(fmt::format(
            "{}: not imported: the current in {} gives power only with a voltage named '{}'; log that voltage, "
            "or give the supply's in a format file, as in 'voltage: 3.85 V'",
            table.place.name, quote(rule.column), rule.name));
    }
}

void multiply_currents(LogTable& table) {
    for (TableColumn& current : table.columns) {
        if (!current.is_current()) continue;
        if (current.rule.voltage) {
            for (double& value : current.values) value *= current.rule.voltage->value();
        } else {
            multiply(current, *find_voltage(table, current.rule.name));
        }
    }
}

/// Of two columns for one channel, a fallback is left out. Any other gets a number.
void settle_twins(LogTable& table) {
    std::stable_partition(table.columns.begin(), table.columns.end(),
                          [](const TableColumn& c) { return !c.rule.is_fallback; });
    std::set<std::pair<ChannelKind, std::string>> taken;
    std::vector<std::string> unused;
    remove_columns(table, [&](TableColumn& column) {
        const std::string name = column.rule.name;
        for (int number = 2; !taken.insert({column.kind(), column.rule.name}).second; ++number) {
            if (column.rule.is_fallback) {
                if (std::count(unused.begin(), unused.end(), column.rule.column) == 0)
                    unused.push_back(column.rule.column);
                return true;
            }
            column.rule.name = fmt::format("{}_{}", name, number);
        }
        return false;
    });
    warn_of_unused(unused, table.place, table.notes.warnings);
}

void name_only_rail(LogTable& table) {
    std::set<std::string> on;
    for (const TableColumn& column : table.columns) {
        if (column.kind() == ChannelKind::power && column.usual_size() > 0) on.insert(column.rule.name);
    }
    if (on.size() != 1) return;
    const auto is_electric = [](const TableColumn& column) {
        return column.kind() == ChannelKind::power || column.kind() == ChannelKind::voltage;
    };
    remove_columns(table,
                   [&](const TableColumn& column) { return is_electric(column) && on.count(column.rule.name) == 0; });
    for (TableColumn& column : table.columns) {
        if (is_electric(column)) column.rule.name = table.format.only_rail;
    }
}

}  // namespace

void settle_channels(LogTable& table, RowsAre rows) {
    const LogFormat& format = table.format;
    for (TableColumn& column : table.columns) {
        const auto renamed = format.renamed.find({column.kind(), column.rule.name});
        if (renamed != format.renamed.end()) column.rule.name = renamed->second;
        if (format.sensor_off && column.kind() == ChannelKind::temperature) {
            std::replace(column.values.begin(), column.values.end(), column.rule.unit->apply(*format.sensor_off),
                         missing);
        }
    }
    if (rows == RowsAre::moments) remove_empty_columns(table);
    remove_unusable_currents(table);
    leave_out_charging(table);
    choose_units(table);
    settle_signs(table);
    multiply_currents(table);
    settle_twins(table);
    if (!format.only_rail.empty()) name_only_rail(table);
}

}  // namespace soctwin::logs
