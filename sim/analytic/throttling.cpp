#include "sim/analytic/throttling.hpp"

#include <cmath>

namespace soctwin::analytic {

Celsius CoreHeat::after(Seconds time, Watts power, Celsius initial) const {
    const Celsius settled = unpowered + power * resistance;
    return settled + (initial - settled) * std::exp(-(time / time_constant));
}

std::optional<Seconds> CoreHeat::time_between(Celsius from, Celsius to, Watts power) const {
    const Celsius settled = unpowered + power * resistance;
    const double ratio = (settled - from) / (settled - to);
    if (!std::isfinite(ratio) || ratio < 1) return std::nullopt;
    return time_constant * std::log(ratio);
}

std::optional<ThrottledRun> throttle(Seconds time, ClockedPower set, Celsius initial, const CoreHeat& heat,
                                     const ThermalLimit& limit) {
    const ClockedPower low = limit.throttled;
    if (set.clock <= low.clock) return std::nullopt;
    const auto onset = initial >= limit.trip ? Seconds{} : heat.time_between(initial, limit.trip, set.power);
    if (!onset || *onset >= time) return std::nullopt;

    const double cycles_left = (time - *onset) * set.clock;
    const Celsius released = limit.trip - limit.drop_per_watt * (set.power - low.power);
    const auto slow = heat.time_between(limit.trip, released, low.power);
    // Too hot even at the low clock, it stays there.
    if (!slow) return ThrottledRun{*onset, *onset + cycles_left / low.clock};
    // A CPU that started hot may never get back to the trip.
    const Seconds fast = heat.time_between(released, limit.trip, set.power).value_or(time);
    const double slow_cycles = *slow * low.clock;
    const double period_cycles = slow_cycles + fast * set.clock;
    if (period_cycles == 0) return std::nullopt;
    const double periods = std::floor(cycles_left / period_cycles);
    const double last_cycles = cycles_left - periods * period_cycles;
    const Seconds last =
        last_cycles <= slow_cycles ? last_cycles / low.clock : *slow + (last_cycles - slow_cycles) / set.clock;
    return ThrottledRun{*onset, *onset + periods * (*slow + fast) + last};
}

}  // namespace soctwin::analytic
