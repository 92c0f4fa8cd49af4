#include "calibration/logs/unit_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

enum class Fit { none, possible, likely, usual };

/// The least size for each fit, and the most for any. No size is usual in two of a tool's units.
struct Sizes {
    double possible = 0;
    double likely = 0;
    double usual = 0;
    double most = HUGE_VAL;
};

/// A suspended phone draws a few mA. A thousand times that is too much for a running one only from 3 A on.
constexpr Sizes amperes{0.001, 0.003, 0.004, 20};
constexpr Sizes watts{0.004, 0.012, 0.02, 1000};
constexpr Sizes celsius{0, 0, 8, 150};
constexpr Sizes megahertz{11, 11, 11, 10'000};
constexpr Sizes volts{0.3, 0.3, 0.3, 60};
constexpr Sizes shares{0, 0, 0, 1.05};

Sizes sizes_of(const TableColumn& column) {
    switch (column.kind()) {
        case ChannelKind::power: return column.is_current() ? amperes : watts;
        case ChannelKind::temperature: return celsius;
        case ChannelKind::frequency: return megahertz;
        case ChannelKind::voltage: return volts;
        case ChannelKind::utilization: return shares;
        case ChannelKind::bandwidth:
        case ChannelKind::counter: break;
    }
    return {};
}

Fit fit_of(double size, const Sizes& sizes) {
    if (size < sizes.possible || size > sizes.most) return Fit::none;
    if (size >= sizes.usual) return Fit::usual;
    return size >= sizes.likely ? Fit::likely : Fit::possible;
}

/// What the unit of a log's voltage shows of its driver.
enum class Driver { unknown, keeps_first_units, has_other_units };

/// Null if the values do not show it.
const LogUnit* unit_shown(const TableColumn& column, Driver driver) {
    const LogUnit* first = column.rule.unit;
    const double size = column.usual_size();
    const Fit fit = fit_of(size, sizes_of(column));
    if (size == 0 || fit == Fit::usual || (fit == Fit::likely && driver == Driver::keeps_first_units)) return first;
    const auto fit_in = [&](const LogUnit* unit) { return fit_of(unit->apply(size / first->scale), sizes_of(column)); };
    const std::vector<const LogUnit*>& others = column.rule.other_units;
    const LogUnit* other =
        *std::max_element(others.begin(), others.end(), [&](auto a, auto b) { return fit_in(a) < fit_in(b); });
    if (fit == Fit::none) return fit_in(other) != Fit::none ? other : nullptr;
    if (fit_in(other) != Fit::usual) return first;
    // Millivolts go with milliamperes, but say nothing of a temperature's unit.
    return driver == Driver::has_other_units && column.kind() == ChannelKind::power ? other : nullptr;
}

std::string line_to_fill_in(const ColumnRule& rule, const LogFormat& format) {
    const auto is_own = [&](const ColumnRule& listed) { return listed.column == rule.column; };
    const std::string channel = std::any_of(format.columns.begin(), format.columns.end(), is_own)
                                    ? ""
                                    : fmt::format("kind: {}, name: {}, {}", name_of(*rule.unit->kind), rule.name,
                                                  rule.is_battery ? "battery: true, " : "");
    std::vector<std::string> units = unit_names(rule.unit->kind);
    const auto is_unlike = [&](const std::string& name) { return find_unit(name)->reading != rule.unit->reading; };
    units.erase(std::remove_if(units.begin(), units.end(), is_unlike), units.end());
    return fmt::format("\n  {}: {{{}unit: '?'}}  # one of: {}", yaml_quoted(rule.column), channel, join(units));
}

}  // namespace

void choose_units(LogTable& table) {
    Driver driver = Driver::unknown;
    for (const TableColumn& column : table.columns) {
        if (column.kind() != ChannelKind::voltage || column.rule.other_units.empty()) continue;
        driver = unit_shown(column, driver) == column.rule.unit ? Driver::keeps_first_units : Driver::has_other_units;
    }
    std::vector<std::string> doubts;
    std::string lines;
    for (TableColumn& column : table.columns) {
        if (column.rule.other_units.empty()) continue;
        const LogUnit& first = *column.rule.unit;
        const LogUnit* unit = unit_shown(column, driver);
        if (unit == nullptr) {
            doubts.push_back(fmt::format("the unit of {} is ambiguous: values near {:g} are not usual in {}",
                                         quote(column.rule.column), column.usual_size() / first.scale, first.name));
            const std::string line = line_to_fill_in(column.rule, table.format);
            if (lines.find(line) == std::string::npos) lines += line;
        } else if (unit != &first) {
            for (double& value : column.values) value = unit->apply(value / first.scale);
        }
    }
    if (doubts.empty()) return;
    throw InputError{
        table.place,
        fmt::format(
            "{}. Save the lines below as my-log.yaml, replace each '?', and add --format my-log.yaml\n\n{}columns:{}",
            join(doubts, "; "), table.format.as_file, lines)};
}

}  // namespace soctwin::logs
