#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/units.hpp"
#include "hw-bridge/system/affinity.hpp"

namespace soctwin::bridge {

/// What a thread did between two looks at it.
struct ThreadSample {
    /// From the program's start.
    Seconds end;
    /// On a core, and waiting for one.
    Seconds running = {};
    Seconds waiting = {};
    /// How often it went to sleep.
    double sleeps = 0;
    /// Linux's number of the core that it was last on.
    int core = 0;
    /// Of its running time. 0 if the clock is unknown.
    double cycles = 0;
    /// 0 without counters.
    double instructions = 0;
    double misses = 0;
};

struct ThreadHistory {
    std::string name;
    /// The thread that is taken to have started it: its process's first, or that of the parent process.
    std::optional<std::size_t> parent;
    Seconds start;
    std::vector<ThreadSample> samples = {};
    int nice = 0;
    /// Empty if it may use every core.
    CpuList cpus = {};

    Seconds end() const { return samples.empty() ? start : samples.back().end; }
};

}  // namespace soctwin::bridge
