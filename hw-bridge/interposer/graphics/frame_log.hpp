#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <string_view>

#include "common/units.hpp"
#include "hw-bridge/interposer/graphics/frame_format.hpp"

namespace soctwin::bridge {

/// What a function means for the frames.
enum class CallRole { other, work, flush, wait, drain, present };

/// The writer of frame_format.hpp, for one API. Any thread may call it.
class FrameLog {
public:
    /// Null unless the program is being recorded. It is never destroyed, since calls go on while the program exits.
    static FrameLog* open(const char* api, const std::string_view* names, std::size_t count);

    void add_device(const std::string& name, bool has_queries) const;
    void add_gpu_time(std::uint64_t segment, Seconds start, Seconds length) const;
    /// Returns the segment that the work belongs to.
    std::uint64_t begin_work() {
        has_work_.store(true, std::memory_order_relaxed);
        return segment_.load(std::memory_order_relaxed);
    }
    /// A program that presents may poll its fences at any time, so they tell nothing of its frames.
    bool ends_work(CallRole role) const { return role > CallRole::wait || (role == CallRole::wait && !has_presented_); }

private:
    friend class TracedCall;

    FrameLog(std::string stem, CallCount* counts) : stem_{std::move(stem)}, counts_{counts} {}
    void write(const std::string& line) const;
    void end_segment(CallRole role, Seconds end);

    std::string stem_;
    CallCount* counts_;
    std::atomic<std::uint64_t> calls_{0};
    std::atomic<std::uint64_t> segment_{0};
    std::atomic<bool> has_work_{false};
    std::atomic<bool> has_presented_{false};
    std::mutex segments_;
};

/// Counts and times one call for as long as it exists.
class TracedCall {
public:
    TracedCall(FrameLog* log, std::size_t function, CallRole role);
    ~TracedCall();
    TracedCall(const TracedCall&) = delete;
    TracedCall& operator=(const TracedCall&) = delete;

    /// Whether this thread is within a call. What a driver then calls or looks up is not the program's.
    static bool is_under_way();
    /// Null if the call is not recorded.
    FrameLog* log() const { return log_; }
    /// Drivers may spin while they wait, so the thread's running time from here on is no work.
    void begin_waiting();
    /// It then ends no frame.
    void fail() { role_ = CallRole::other; }

private:
    FrameLog* log_;
    std::size_t function_;
    CallRole role_;
    Seconds start_;
    Seconds running_before_wait_{-1};
};

/// Whether to use the timer queries that a driver has.
bool wants_queries(bool by_default);

/// Leaves this thread's running time since it last did so out of the program's.
void disown_running_time();

}  // namespace soctwin::bridge
