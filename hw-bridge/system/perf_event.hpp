#pragma once

#include <linux/perf_event.h>
#include <sys/syscall.h>

#include "common/descriptor.hpp"

namespace soctwin::bridge {

/// perf_event_open(2), for which the C library has no function. Sets `errno` on failure.
inline Descriptor open_perf_event(perf_event_attr attributes, int thread, int cpu, int group_leader = -1) {
    // The first published size, which the oldest kernels take.
    attributes.size = PERF_ATTR_SIZE_VER0;
    return Descriptor{static_cast<int>(syscall(SYS_perf_event_open, &attributes, thread, cpu, group_leader, 0UL))};
}

}  // namespace soctwin::bridge
