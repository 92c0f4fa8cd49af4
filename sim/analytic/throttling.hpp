#pragma once

#include "sim/analytic/coexecution.hpp"

namespace soctwin::analytic {

/// The CPU as one thermal resistance and capacitance.
struct CoreHeat {
    KelvinPerWatt resistance;
    Seconds time_constant;
    /// Where the temperature settles with no power. Eq. 6 has no such term, and so takes it as 0 °C.
    Celsius unpowered;

    /// Eq. 6.
    Celsius after(Seconds time, Watts power, Celsius initial) const;
    /// Eq. 7; absent if the temperature never gets from one to the other.
    std::optional<Seconds> time_between(Celsius from, Celsius to, Watts power) const;
};

struct ClockedPower {
    Hertz clock;
    Watts power;
};

/// A trip that drops the CPU to one low clock.
struct ThermalLimit {
    Celsius trip;
    /// κ: the clock comes back once the temperature has fallen by this times the power that was shed.
    KelvinPerWatt drop_per_watt;
    ClockedPower throttled;
};

/// Eq. 8, for a run that would take `time` at `set`. Absent if it ends before it reaches the trip.
std::optional<ThrottledRun> throttle(Seconds time, ClockedPower set, Celsius initial, const CoreHeat& heat,
                                     const ThermalLimit& limit);

}  // namespace soctwin::analytic
