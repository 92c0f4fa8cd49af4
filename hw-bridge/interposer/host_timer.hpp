#pragma once

#include <algorithm>

#include "hw-bridge/system/running_time.hpp"

namespace soctwin::bridge {

/// Times what a program does between its commands.
class HostTimer {
public:
    struct Gap {
        double start_s;
        double end_s;
        /// On a core. The rest is sleep, or a wait for something other than OpenCL.
        double running_s;
    };

    /// As a command's call begins. The first gap starts at 0.
    Gap stop(double time_s) {
        const double length_s = std::max(time_s - resumed_s_, 0.0);
        Gap gap{resumed_s_, resumed_s_ + length_s, length_s};
        resumed_s_ = gap.end_s;
        if (length_s < reading_period_s) return gap;
        const Reading before = last_reading();
        const double before_gap_s = std::clamp(gap.start_s - before.time_s, 0.0, reading_period_s);
        gap.running_s = std::clamp(read(time_s) - before.running_s - before_gap_s, 0.0, length_s);
        return gap;
    }

    /// As the call returns.
    void resume(double time_s) {
        resumed_s_ = std::max(resumed_s_, time_s);
        if (time_s - last_reading().time_s > reading_period_s) read(time_s);
    }

private:
    /// Reading a thread's running time takes a system call, so a shorter gap counts as work.
    static constexpr double reading_period_s = 1e-4;

    struct Reading {
        double time_s = 0;
        double running_s = 0;
    };

    static Reading& last_reading() {
        thread_local Reading reading;
        return reading;
    }

    static double read(double time_s) {
        last_reading() = {time_s, running_time(CLOCK_THREAD_CPUTIME_ID).value()};
        return last_reading().running_s;
    }

    double resumed_s_ = 0;
};

}  // namespace soctwin::bridge
