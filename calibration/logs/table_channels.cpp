#include "calibration/logs/table_channels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "calibration/logs/inference.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();
/// A current this small beside the usual one may be a meter's noise around 0.
constexpr double noise_share = 0.02;

ChannelKind kind_of(const TableColumn& column) { return *column.rule.unit->kind; }
bool is_current(const TableColumn& column) { return column.rule.unit->reading == Reading::current; }

template <typename Predicate>
void remove_columns(LogTable& table, const Predicate& is_unwanted) {
    std::vector<TableColumn> kept;
    for (TableColumn& column : table.columns) {
        if (!is_unwanted(column)) kept.push_back(std::move(column));
    }
    table.columns = std::move(kept);
}

/// The size that a tenth of the values other than 0 exceed; 0 if there are none.
double usual_size(const TableColumn& column) {
    std::vector<double> sizes;
    for (const double value : column.values) {
        if (std::abs(value) > 0) sizes.push_back(std::abs(value));
    }
    if (sizes.empty()) return 0;
    const auto at = sizes.begin() + static_cast<std::ptrdiff_t>((sizes.size() - 1) * 9 / 10);
    std::nth_element(sizes.begin(), at, sizes.end());
    return *at;
}

/// Narrower than what a sensor may read, so that no two of a tool's units fit.
bool is_usual(const LogUnit& unit, double size) {
    if (unit.reading == Reading::current) return size >= 0.004 && size <= 20;
    switch (*unit.kind) {
        case ChannelKind::power: return size >= 0.02 && size <= 1000;
        case ChannelKind::temperature: return size >= 8 && size <= 150;
        case ChannelKind::frequency: return size >= 11 && size <= 10'000;
        case ChannelKind::voltage: return size >= 0.3 && size <= 60;
        case ChannelKind::utilization: return size <= 1.05;
        case ChannelKind::bandwidth:
        case ChannelKind::counter: break;
    }
    return true;
}

void choose_unit(TableColumn& column) {
    if (column.rule.other_units.empty()) return;
    const LogUnit& first = *column.rule.unit;
    const double size = usual_size(column);
    if (is_usual(first, size)) return;
    for (const LogUnit* unit : column.rule.other_units) {
        if (!is_usual(*unit, unit->apply(size / first.scale))) continue;
        for (double& value : column.values) value = unit->apply(value / first.scale);
        return;
    }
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

void multiply_currents(LogTable& table) {
    std::map<std::string, const TableColumn*> voltages;
    std::set<std::string> rails;
    for (const TableColumn& column : table.columns) {
        if (kind_of(column) == ChannelKind::voltage) voltages.emplace(column.rule.name, &column);
        if (kind_of(column) == ChannelKind::power && !is_current(column)) rails.insert(column.rule.name);
    }
    std::vector<ColumnRule> unpaired;
    std::set<std::string> unwanted;
    for (TableColumn& current : table.columns) {
        if (!is_current(current)) continue;
        const auto voltage = voltages.find(current.rule.name);
        if (rails.count(current.rule.name) > 0) {
            unwanted.insert(current.rule.name);
        } else if (current.rule.voltage) {
            for (double& value : current.values) value *= current.rule.voltage->value();
        } else if (voltage != voltages.end()) {
            multiply(current, *voltage->second);
        } else {
            unwanted.insert(current.rule.name);
            unpaired.push_back(current.rule);
        }
    }
    remove_columns(
        table, [&](const TableColumn& column) { return is_current(column) && unwanted.count(column.rule.name) > 0; });
    if (unpaired.empty()) return;
    if (table.columns.empty()) throw InputError{table.place, missing_voltage_text(table, unpaired.front())};
    for (const ColumnRule& rule : unpaired) {
        table.notes.warnings.push_back(fmt::format(
            "{}: not imported: the current in {} gives power only with a voltage named '{}'; log that voltage, "
            "or give the supply's in a format file, as in 'voltage: 3.85 V'",
            table.place.name, quote(rule.column), rule.name));
    }
}

/// While a charger supplies the board, a battery's current says nothing of the board's power.
void leave_out_charging(LogTable& table) {
    if (table.charger_rows.empty()) return;
    std::vector<bool> is_on_charger(table.lines.size());
    for (const std::size_t row : table.charger_rows) is_on_charger[row] = true;
    for (TableColumn& column : table.columns) {
        if (kind_of(column) != ChannelKind::power || column.rule.name != "board") continue;
        for (std::size_t i = 0; i < column.values.size(); ++i) {
            if (is_on_charger[column.row_of(i)]) column.values[i] = missing;
        }
        table.notes.warnings.push_back(
            fmt::format("{}:{}: the battery is on a charger, so the board's power is unknown; rows without it: {}",
                        table.place.name, table.lines[table.charger_rows.front()],
                        std::count(is_on_charger.begin(), is_on_charger.end(), true)));
    }
}

/// Linux counts a battery's discharge as negative, and some drivers as positive.
void settle_sign(TableColumn& column, LogTable& table) {
    std::vector<double>& values = column.values;
    const auto negative = std::find_if(values.begin(), values.end(), [](double value) { return value < 0; });
    if (negative == values.end()) return;
    // A meter that writes -1 for "no reading" writes no other negative value.
    const double first = *negative;
    const auto is_no_other = [&](double value) { return !(value < 0) || value == first; };
    if (!is_current(column) && first == column.rule.unit->apply(-1) && std::all_of(negative, values.end(), is_no_other))
        return;
    const double noise = is_current(column) ? noise_share * usual_size(column) : 0;
    const auto below = std::count_if(values.begin(), values.end(), [&](double value) { return value < -noise; });
    const auto above = std::count_if(values.begin(), values.end(), [&](double value) { return value > noise; });
    // Where both signs are common Linux's rule decides, unless the negative values are only noise beside a few bursts.
    double drawn = 0;
    double given = 0;
    for (const double value : values) {
        if (!std::isnan(value)) (value < 0 ? drawn : given) += std::abs(value);
    }
    const bool is_common = above == 0 || (below > 1 && (is_current(column) ? 10 : 2) * below > above);
    const bool flips = is_common && 20 * drawn > given;
    for (double& value : values) {
        if (flips) value = -value;
        if (value <= 0 && value >= -noise) value = 0;
    }
    if (below == 0 || above == 0 || (!flips && !is_current(column))) return;
    table.notes.warnings.push_back(fmt::format(
        "{}: {} has both signs; its {} values are taken as what the board draws, and the other {} as charging",
        table.place.name, quote(column.rule.column), flips ? "negative" : "positive", flips ? above : below));
}

/// Of two columns for one channel, a fallback is left out. Any other gets a number.
void settle_twins(LogTable& table) {
    std::stable_partition(table.columns.begin(), table.columns.end(),
                          [](const TableColumn& c) { return !c.rule.is_fallback; });
    std::set<std::pair<ChannelKind, std::string>> taken;
    std::vector<std::string> unused;
    remove_columns(table, [&](TableColumn& column) {
        const std::string name = column.rule.name;
        for (int number = 2; !taken.insert({kind_of(column), column.rule.name}).second; ++number) {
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
        if (kind_of(column) == ChannelKind::power && usual_size(column) > 0) on.insert(column.rule.name);
    }
    if (on.size() != 1) return;
    const auto is_electric = [](const TableColumn& column) {
        return kind_of(column) == ChannelKind::power || kind_of(column) == ChannelKind::voltage;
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
        const auto renamed = format.renamed.find({kind_of(column), column.rule.name});
        if (renamed != format.renamed.end()) column.rule.name = renamed->second;
        if (format.sensor_off && kind_of(column) == ChannelKind::temperature) {
            std::replace(column.values.begin(), column.values.end(), column.rule.unit->apply(*format.sensor_off),
                         missing);
        }
        choose_unit(column);
    }
    if (rows == RowsAre::moments) remove_empty_columns(table);
    multiply_currents(table);
    leave_out_charging(table);
    for (TableColumn& column : table.columns) {
        const bool is_power = kind_of(column) == ChannelKind::power && column.rule.unit->reading == Reading::direct;
        if (is_power || is_current(column)) settle_sign(column, table);
    }
    settle_twins(table);
    if (!format.only_rail.empty()) name_only_rail(table);
}

}  // namespace soctwin::logs
