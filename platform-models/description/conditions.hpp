#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "platform-models/description/platform.hpp"

namespace soctwin {

class CpuPolicy;
class FrequencyPolicy;

/// Makes a governor that follows the load, in its initial state.
using GovernorFactory = std::function<std::unique_ptr<FrequencyPolicy>()>;

/// An index into each clock's operating points.
using ClockPoints = PerClock<std::size_t>;

/// Cores that are offline for a while.
struct OfflineCores {
    CoreSet cores;
    Seconds from;
    std::optional<Seconds> until;
};

/// How the operating system schedules the CPUs' cores.
struct CpuScheduling {
    std::function<std::unique_ptr<CpuPolicy>(const Platform&)> make_policy;
    Seconds tick;
    std::vector<OfflineCores> offline = {};
};

/// How a board is set up for one run.
struct Conditions {
    Environment environment;
    /// What each clock's governor asks for, or its ceiling if it follows the load.
    ClockPoints requested_points;
    /// Whether trips may cap clocks and shut down. A fan runs either way.
    bool throttle = true;
    /// If given, they replace `environment.start`.
    PerNode<Celsius> start_temperatures;
    /// A clock without one stays where it is asked to be.
    PerClock<GovernorFactory> governors;
    /// Where a clock idled before an idle start, if not at its `first_point`.
    PerClock<std::optional<std::size_t>> idle_points;
    /// Absent if no core is ever shared, asleep or offline. Each cluster then runs as one.
    std::optional<CpuScheduling> scheduling;

    /// A governor that follows the load has been idle before the run, and so starts from the lowest point.
    std::size_t first_point(ClockId clock) const { return governors[clock] ? 0 : requested_points[clock]; }
    /// Takes away the governors that follow the load, so that each clock stays at its requested point.
    void hold_clocks() { governors = PerClock<GovernorFactory>(governors.size()); }
};

/// The platform's own environment, with every clock at its top.
inline Conditions default_conditions(const Platform& platform) {
    Conditions conditions;
    conditions.environment = platform.environment;
    for (const Clock& clock : platform.clocks) {
        conditions.requested_points.add(clock.top());
        conditions.governors.add({});
        conditions.idle_points.add({});
    }
    return conditions;
}

}  // namespace soctwin
