#include "calibration/logs/clock_check.hpp"

#include <fmt/core.h>

#include <cmath>

#include "common/quantile.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

/// Less than half of a regulator's 12.5 mV step.
constexpr Volts same_voltage{0.005};
/// Droop under load and temperature compensation move a rail by less than this ratio.
constexpr double steady_voltage = 1.1;
/// Chips of one type need different voltages, so a table may be a few operating points off, but not this ratio.
constexpr double another_clock = 1.5;

Channel clock_from_voltage(const Channel& voltage, const std::vector<ClockTable>& tables) {
    Channel clock{ChannelKind::frequency, voltage.name, {}, {}};
    const auto table =
        std::find_if(tables.begin(), tables.end(), [&](const auto& t) { return t.rail == voltage.name; });
    if (table == tables.end()) return clock;
    for (std::size_t i = 0; i < voltage.value.size(); ++i) {
        const auto point = std::find_if(table->points.begin(), table->points.end(), [&](const ClockTable::Point& p) {
            return Volts{std::abs(p.voltage.value() - voltage.value[i])} <= same_voltage;
        });
        if (point == table->points.end()) continue;
        clock.time_s.push_back(voltage.time_s[i]);
        clock.value.push_back(in_megahertz(point->frequency));
    }
    return clock;
}

/// The mean voltage while the clock was at `level_mhz`.
double voltage_at(double level_mhz, const Channel& clock, const Channel& voltage) {
    double sum = 0;
    double count = 0;
    std::size_t at = 0;
    for (std::size_t i = 0; i < clock.value.size(); ++i) {
        while (at + 1 < voltage.value.size() && voltage.time_s[at + 1] <= clock.time_s[i]) ++at;
        if (clock.value[i] != level_mhz) continue;
        sum += voltage.value[at];
        ++count;
    }
    return sum / count;
}

/// What is wrong, or nothing.
std::optional<std::string> check_clock(Channel& clock, const Channel& voltage, const std::vector<ClockTable>& tables) {
    const auto [slowest, fastest] = std::minmax_element(clock.value.begin(), clock.value.end());
    if (*slowest != *fastest) {
        const double slow_v = voltage_at(*slowest, clock, voltage);
        const double fast_v = voltage_at(*fastest, clock, voltage);
        if (slow_v <= fast_v * steady_voltage) return std::nullopt;
        return fmt::format("{:g} MHz comes with {:.3g} V but {:g} MHz with {:.3g} V; check that both are of one rail",
                           *slowest, slow_v, *fastest, fast_v);
    }
    const double stuck_mhz = *slowest;
    const double low_v = quantile(voltage.value, 0.05);
    const double high_v = quantile(voltage.value, 0.95);
    Channel recovered = clock_from_voltage(voltage, tables);
    // The lowest voltage serves every slow clock, so it contradicts none of them.
    const double floor_mhz = [&] {
        double least = HUGE_VAL;
        for (const ClockTable& table : tables) {
            if (table.rail != clock.name) continue;
            for (const auto& point : table.points) least = std::min(least, in_megahertz(point.frequency));
        }
        return least;
    }();
    const double usual_mhz = recovered.value.empty() ? stuck_mhz : quantile(recovered.value, 0.5);
    const bool table_objects =
        usual_mhz * another_clock < stuck_mhz || (usual_mhz > stuck_mhz * another_clock && usual_mhz > floor_mhz);
    // A rail that falls to nothing is being switched off, whatever its clock.
    if (!table_objects && (high_v <= low_v * steady_voltage || low_v < high_v / 2)) return std::nullopt;
    clock = std::move(recovered);
    return fmt::format("it stays at {:g} MHz while the voltage is {}; {}", stuck_mhz,
                       low_v == high_v ? fmt::format("{:g} V", low_v) : fmt::format("{:g} to {:g} V", low_v, high_v),
                       clock.value.empty() ? "it is left out. A format file's clock_from_voltage can recover it"
                                           : fmt::format("the clock is recovered from the voltage in {} of {} samples",
                                                         clock.value.size(), voltage.value.size()));
}

}  // namespace

void check_clocks(Trace& trace, const std::vector<ClockTable>& tables, const Place& place, LogNotes& notes) {
    for (Channel& clock : trace.channels) {
        if (clock.kind != ChannelKind::frequency || clock.value.empty()) continue;
        const Channel* voltage = trace.find(ChannelKind::voltage, clock.name);
        if (voltage == nullptr || voltage->value.empty()) continue;
        if (const auto fault = check_clock(clock, *voltage, tables)) {
            notes.warnings.push_back(fmt::format("{}: the frequency of {} contradicts its voltage: {}", place.name,
                                                 quote(clock.name), *fault));
        }
    }
}

}  // namespace soctwin::logs
