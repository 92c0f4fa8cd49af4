#pragma once

#include <cmath>
#include <memory>
#include <systemc>

#include "platform-models/systemc/run_status.hpp"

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

inline const sc_core::sc_time& now() { return sc_core::sc_get_curr_simcontext()->time_stamp(); }

/// A fresh SystemC context for one run, since SystemC cannot restart. Create it before the modules
/// and destroy it after them. SystemC is not thread-safe, so use one at a time.
class EventKernel {
public:
    EventKernel();
    ~EventKernel();
    EventKernel(const EventKernel&) = delete;
    EventKernel& operator=(const EventKernel&) = delete;

    /// Runs up to that time, or until `stop`.
    void run_until(const sc_core::sc_time& end);
    /// Ends the run at the present time. The first outcome stands.
    void stop(Outcome outcome, std::string cause = "");
    bool has_stopped() const { return has_stopped_; }

    void count_event() { ++status_.events; }
    const RunStatus& status() const { return status_; }

private:
    /// The one that the library's static objects belong to.
    sc_core::sc_simcontext* outer_context_;
    std::unique_ptr<sc_core::sc_simcontext> context_;
    RunStatus status_;
    bool has_stopped_ = false;
};

}  // namespace soctwin
