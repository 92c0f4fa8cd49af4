#pragma once

#include <ctime>

#include "common/units.hpp"

namespace soctwin::bridge {

/// On the CPU-time clock of the thread or of the process. It takes a system call.
inline Seconds running_time(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return Seconds{static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec)};
}

}  // namespace soctwin::bridge
