#pragma once

#include <chrono>
#include <thread>

#include "common/units.hpp"

namespace soctwin::bridge {

/// The one clock of samples and kernel spans: CLOCK_MONOTONIC, which every process shares.
inline Seconds now() {
    return Seconds{std::chrono::duration<double>{std::chrono::steady_clock::now().time_since_epoch()}.count()};
}

inline std::chrono::duration<double> as_duration(Seconds time) { return std::chrono::duration<double>{time.value()}; }

inline void sleep_for(Seconds time) { std::this_thread::sleep_for(as_duration(time)); }

}  // namespace soctwin::bridge
