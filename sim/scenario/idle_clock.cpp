#include "sim/scenario/idle_clock.hpp"

#include "platform-models/description/readers.hpp"

namespace soctwin {
namespace {

ClockId clock_of(const yaml::Value& entry, const Platform& platform) {
    return platform.devices[read_key_id(entry, platform.devices, "device")].clock;
}

/// The point that the scenario's `frequency` sets. The requested point may differ, since `powersave` lowers it.
std::size_t set_point(const yaml::Fields& fields, const Platform& platform, ClockId clock) {
    for (const yaml::Value& entry : fields.entries("frequency")) {
        if (clock_of(entry, platform) == clock) return read_operating_point(entry, platform.clocks[clock]);
    }
    return platform.clocks[clock].top();
}

}  // namespace

void read_idle_clocks(const yaml::Fields& fields, Scenario& scenario) {
    const Platform& platform = scenario.platform;
    Conditions& conditions = scenario.conditions;
    for (const yaml::Value& entry : fields.entries("idle_clock")) {
        if (conditions.environment.start.kind != StartState::Kind::idle)
            entry.fail("this needs 'start: idle', and the run has another start; remove one of the two");
        const ClockId clock = clock_of(entry, platform);
        const bool is_lowest = entry.one_of({"lowest", "set"}, "idle clock") == 0;
        const std::size_t point = is_lowest ? 0 : set_point(fields, platform, clock);
        if (conditions.idle_points[clock].value_or(point) != point)
            entry.fail("another device on the same clock idles elsewhere; set only one of them");
        conditions.idle_points[clock] = point;
    }
}

}  // namespace soctwin
