#include "calibration/logs/power_signs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "calibration/logs/header_words.hpp"
#include "calibration/logs/missing.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

/// A current this small beside the usual one may be a meter's noise around 0.
constexpr double noise_share = 0.02;
/// A meter's negative values are its faults while they are this few beside the positive ones, or sum to this little.
constexpr double most_faults_in_current = 0.1;
constexpr double most_faults_in_power = 0.5;
constexpr double most_faults_by_sum = 0.05;

bool is_negative(double value) { return value < 0; }

bool has_sign(const TableColumn& column) {
    return column.is_current() || (column.kind() == ChannelKind::power && column.rule.unit->reading == Reading::direct);
}

bool is_named_as_battery(const TableColumn& column) {
    return column.rule.is_battery || names_battery(column.rule.column);
}

/// A battery's values are negative either on the charger or off it. Those of a meter in the supply never are.
bool has_signs_of_battery(const TableColumn& column, const std::vector<bool>& is_on_charger) {
    std::ptrdiff_t lead_on = 0;
    std::ptrdiff_t lead_off = 0;
    for (std::size_t i = 0; i < column.values.size(); ++i) {
        const double value = column.values[i];
        if (std::abs(value) > 0) (is_on_charger[column.row_of(i)] ? lead_on : lead_off) += value < 0 ? 1 : -1;
    }
    return lead_on > 0 || lead_off > 0;
}

/// A full battery on the mains may say "Unknown", but so do some phones' all the time. Only the first gives nothing.
std::vector<bool> find_rows_on_charger(const LogTable& table) {
    std::vector<bool> is_on_charger(table.lines.size());
    const std::vector<std::size_t>& unknown = table.unknown_status_rows;
    // The largest reading of any battery, since one may rest while another supplies the board.
    std::map<std::size_t, double> largest;
    for (const TableColumn& column : table.columns) {
        if (unknown.empty() || !has_sign(column) || !is_named_as_battery(column)) continue;
        for (std::size_t i = 0; i < column.values.size(); ++i) {
            const std::size_t row = column.row_of(i);
            if (std::isnan(column.values[i]) || !std::binary_search(unknown.begin(), unknown.end(), row)) continue;
            largest[row] = std::max(largest[row], std::abs(column.values[i]));
        }
    }
    for (const auto& [row, size] : largest) is_on_charger[row] = size == 0;
    for (const std::size_t row : table.charger_rows) is_on_charger[row] = true;
    return is_on_charger;
}

/// The values on one side of 0.
struct Side {
    /// Of those beyond the noise.
    double count = 0;
    double sum = 0;
};

Side side_of(const TableColumn& column, double sign, double noise) {
    Side side;
    for (const double value : column.values) {
        if (sign * value > 0) side.sum += sign * value;
        if (sign * value > noise) ++side.count;
    }
    return side;
}

/// The value that all negative ones have, if they have one. A true reading would vary.
std::optional<double> only_negative(const std::vector<double>& values) {
    const auto first = std::find_if(values.begin(), values.end(), is_negative);
    if (first == values.end()) return std::nullopt;
    const bool varies = std::any_of(first, values.end(), [&](double value) { return value < 0 && value != *first; });
    return varies ? std::nullopt : std::optional{*first};
}

/// Returns whether the column's negative values were all one code for "no reading".
bool remove_error_code(TableColumn& column, double noise, LogTable& table) {
    std::vector<double>& values = column.values;
    const std::optional<double> code = only_negative(values);
    if (!code) return false;
    const bool is_minus_one = *code == column.rule.unit->apply(-1);
    if (side_of(column, 1, 0).count == 0) {
        if (!is_minus_one || column.is_current()) return false;
    } else if (!is_minus_one && (*code >= -noise || is_named_as_battery(column))) {
        // A battery's gauge does repeat a value, since it updates slowly and a charger holds its current.
        return false;
    }
    table.notes.warnings.push_back(fmt::format(
        "{}: {:g} in {} is taken as a code for no reading; samples without one: {}", table.place.name,
        *code / column.rule.unit->scale, quote(column.rule.column), std::count(values.begin(), values.end(), *code)));
    std::replace(values.begin(), values.end(), *code, missing);
    return true;
}

[[noreturn]] void refuse_signs(const TableColumn& column, double noise, const LogTable& table) {
    const auto first = std::find_if(column.values.begin(), column.values.end(), [&](double v) { return v < -noise; });
    throw InputError{
        Place{table.place.name, table.lines[column.row_of(static_cast<std::size_t>(first - column.values.begin()))]},
        fmt::format("the sign of {} is ambiguous: it is mostly positive but negative here, and either may be charging. "
                    "Save the lines below as my-log.yaml, replace '?' with the sign of what the board draws, and add "
                    "--format my-log.yaml\n\n{}drawn: '?'  # one of: positive, negative",
                    quote(column.rule.column), table.format.as_file)};
}

/// Linux counts a battery's discharge as negative, and some drivers as positive. Nothing if the negative values are
/// only a meter's faults.
std::optional<double> drawn_sign(const TableColumn& column, double noise, const LogTable& table) {
    const Side above = side_of(column, 1, noise);
    const Side below = side_of(column, -1, noise);
    if (below.count == 0) return 1;
    const bool is_slight = below.sum <= most_faults_by_sum * above.sum;
    if (below.count > above.count && !is_slight) return -1;
    // The rows on a charger are gone already.
    if (table.has_battery_status) return 1;
    const double most_faults = column.is_current() ? most_faults_in_current : most_faults_in_power;
    const bool is_rare = is_slight || below.count <= most_faults * above.count;
    if (below.count == 1 || (is_rare && !is_named_as_battery(column))) return std::nullopt;
    refuse_signs(column, noise, table);
}

void settle_sign(TableColumn& column, LogTable& table) {
    std::vector<double>& values = column.values;
    const std::optional<double> stated = table.format.drawn_sign;
    if (!stated && std::none_of(values.begin(), values.end(), is_negative)) return;
    const double noise = column.is_current() ? noise_share * column.usual_size() : 0;
    if (!stated && remove_error_code(column, noise, table)) return;
    const std::optional<double> sign = stated ? stated : drawn_sign(column, noise, table);
    std::size_t charging = 0;
    for (double& value : values) {
        value *= sign.value_or(1);
        if (value <= 0 && value >= -noise) value = 0;
        if (value < 0 && sign) {
            value = missing;
            ++charging;
        }
    }
    if (charging == 0) return;
    table.notes.warnings.push_back(fmt::format(
        "{}: {} has both signs; its {} values are taken as what the board draws, and the other {} as charging",
        table.place.name, quote(column.rule.column), *sign < 0 ? "negative" : "positive", charging));
}

}  // namespace

void leave_out_charging(LogTable& table) {
    const std::vector<bool> is_on_charger = find_rows_on_charger(table);
    const auto first =
        static_cast<std::size_t>(std::find(is_on_charger.begin(), is_on_charger.end(), true) - is_on_charger.begin());
    if (first == is_on_charger.size()) return;
    const std::string start = fmt::format("{}:{}: the battery is on a charger", table.place.name, table.lines[first]);
    for (TableColumn& column : table.columns) {
        if (!has_sign(column)) continue;
        const bool is_board = column.rule.name == "board";
        if (is_named_as_battery(column) || (is_board && has_signs_of_battery(column, is_on_charger))) {
            for (std::size_t i = 0; i < column.values.size(); ++i) {
                if (is_on_charger[column.row_of(i)]) column.values[i] = missing;
            }
            table.notes.warnings.push_back(fmt::format("{}, so the board's power is unknown; rows without it: {}",
                                                       start,
                                                       std::count(is_on_charger.begin(), is_on_charger.end(), true)));
        } else if (is_board) {
            table.notes.warnings.push_back(
                fmt::format("{}, but {} is kept as a meter's; put 'battery' in its header if it is the battery's",
                            start, quote(column.rule.column)));
        }
    }
}

void settle_signs(LogTable& table) {
    for (TableColumn& column : table.columns) {
        if (has_sign(column)) settle_sign(column, table);
    }
}

}  // namespace soctwin::logs
