#pragma once

#include <atomic>
#include <mutex>

#include "common/trace/capture.hpp"
#include "hw-bridge/session/heat_guard.hpp"
#include "hw-bridge/system/ticker.hpp"

namespace soctwin::bridge {

/// Samples the sensors on a thread of its own, into a capture when there is one, and watches the temperature.
class Monitor {
public:
    Monitor(Sensors& sensors, Seconds period, std::optional<Celsius> stop_at);

    /// Takes a first sample at once. Times in the capture count from `origin`.
    void attach(CaptureWriter& capture, Seconds origin);
    /// Takes a last sample. Throws if the capture could not be written.
    void detach();

    /// As of the latest sample.
    HeatGuard guard();
    std::vector<Reading> latest();
    /// Whether the load must stop: a sensor has reached the limit, or the capture cannot be written.
    bool must_stop() const { return must_stop_; }
    void rearm();

private:
    void sample();
    void record(Seconds time, const std::vector<Reading>& readings);

    Sensors& sensors_;
    std::atomic<bool> must_stop_ = false;

    std::mutex mutex_;
    HeatGuard guard_;
    std::vector<Reading> latest_;
    CaptureWriter* capture_ = nullptr;
    Seconds origin_;
    Seconds last_sample_;
    Seconds last_sync_;
    std::vector<std::uint64_t> rejected_before_;
    std::exception_ptr failure_;
    /// Last, so that it ends first.
    std::optional<Ticker> ticker_;
};

}  // namespace soctwin::bridge
