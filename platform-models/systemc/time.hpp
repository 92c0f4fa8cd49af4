#pragma once

#include <algorithm>
#include <cmath>
#include <systemc>

#include "common/units.hpp"

namespace soctwin {

/// Our own kernels count picoseconds in 64 bits, which lasts 213 days.
inline constexpr double own_ticks_per_second = 1e12;
/// Of the current kernel, which may be a user's. Asking SystemC at each conversion would be slow.
inline double ticks_per_second = own_ticks_per_second;
/// A wait this long can still be added to the present time, at any resolution.
inline constexpr double most_ticks = 5e18;
inline constexpr Seconds longest_wait{5e6};

inline Seconds to_seconds(const sc_core::sc_time& time) {
    return Seconds{static_cast<double>(time.value()) / ticks_per_second};
}

inline sc_core::sc_time to_time(Seconds time) {
    // It is never negative, so cutting off the fraction rounds it, and far sooner than std::floor.
    const double ticks = std::min(time.value() * ticks_per_second + 0.5, most_ticks);
    return sc_core::sc_time::from_value(static_cast<sc_core::sc_time::value_type>(static_cast<std::int64_t>(ticks)));
}

/// Later than any event.
inline sc_core::sc_time end_of_time() { return sc_core::sc_time::from_value(UINT64_MAX); }

/// There is a context once there is a module, and this is read too often to check for one.
inline sc_core::sc_time now() { return sc_core::sc_curr_simcontext->time_stamp(); }

}  // namespace soctwin
