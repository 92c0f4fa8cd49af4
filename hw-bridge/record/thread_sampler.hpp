#pragma once

#include <array>
#include <map>

#include "common/descriptor.hpp"
#include "hw-bridge/record/thread_history.hpp"
#include "hw-bridge/system/sysfs.hpp"

namespace soctwin::bridge {

/// Follows the threads of a process and of its descendants, through /proc and, where it may, hardware counters.
class ThreadSampler {
public:
    /// `start` is on the bridge's clock.
    ThreadSampler(int process, Seconds start) : root_{process}, start_{start}, last_look_{start} {}

    /// Returns how long to wait for the next look, so that looking takes little of a core.
    Seconds look();
    /// Once the process has ended. Each thread comes after its parent.
    std::vector<ThreadHistory> finish();
    /// 0 if it is unknown.
    Hertz clock_of(int core);

private:
    /// Running totals.
    struct Totals {
        Seconds running;
        Seconds waiting;
        double sleeps = 0;
        /// Cycles, instructions and misses, and the time in which they were counted.
        std::array<double, 3> counts{};
        Seconds counted;
    };

    struct Followed {
        std::size_t history = 0;
        Totals totals = {};
        /// One group, led by the first. Empty without counters.
        std::vector<Descriptor> counters = {};
        bool was_runnable = false;
        bool has_ended = false;
        bool is_seen = true;
    };

    void look_at_process(int process, std::optional<std::size_t> parent, Seconds time);
    /// False if it has gone.
    bool look_at_thread(const fs::path& folder, Followed& thread, Seconds time);
    void close(const Followed& thread, Seconds time);

    int root_;
    Seconds start_;
    Seconds last_look_;
    std::map<int, Followed> followed_;
    std::vector<ThreadHistory> histories_;
    std::optional<Hertz> nominal_clock_;
};

}  // namespace soctwin::bridge
