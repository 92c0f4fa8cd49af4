#pragma once

#include <algorithm>
#include <cmath>
#include <systemc>

#include "common/units.hpp"

namespace soctwin {

/// SystemC counts picoseconds in 64 bits, which lasts 213 days.
inline constexpr double ticks_per_second = 1e12;
inline constexpr Seconds longest_wait{5e6};

inline Seconds to_seconds(const sc_core::sc_time& time) {
    return Seconds{static_cast<double>(time.value()) / ticks_per_second};
}

inline sc_core::sc_time to_time(Seconds time) {
    const double ticks = std::floor(std::min(time, longest_wait).value() * ticks_per_second + 0.5);
    return sc_core::sc_time::from_value(static_cast<sc_core::sc_time::value_type>(ticks));
}

inline sc_core::sc_time now() { return sc_core::sc_get_curr_simcontext()->time_stamp(); }

}  // namespace soctwin
