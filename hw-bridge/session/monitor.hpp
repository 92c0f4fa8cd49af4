#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "common/trace/capture.hpp"
#include "hw-bridge/probes/sensors.hpp"

namespace soctwin::bridge {

/// Samples the sensors on a thread of its own, into a capture when there is one, and watches the temperature.
class Monitor {
public:
    Monitor(Sensors& sensors, Seconds period, Celsius stop_at);
    ~Monitor();

    /// Takes a first sample at once. Times in the capture count from `origin`.
    void attach(CaptureWriter& capture, Seconds origin);
    /// Takes a last sample. Throws if the capture could not be written.
    void detach();

    /// From the latest sample in which a temperature was read.
    std::optional<Celsius> hottest();
    /// Whether the load must stop: a sensor has reached the limit, or the capture cannot be written.
    bool must_stop() const { return must_stop_; }
    /// Which sensor reached the limit; empty if none has.
    std::string overheating();
    void rearm();

private:
    void sample();
    void watch(const std::vector<Reading>& readings);
    void record(Seconds time, const std::vector<Reading>& readings);

    Sensors& sensors_;
    Celsius stop_at_;
    std::atomic<bool> must_stop_ = false;

    std::mutex mutex_;
    std::condition_variable ending_;
    bool is_ending_ = false;
    std::optional<Celsius> hottest_;
    std::string overheating_;
    CaptureWriter* capture_ = nullptr;
    Seconds origin_;
    Seconds last_sample_;
    Seconds last_sync_;
    std::vector<std::uint64_t> rejected_before_;
    std::exception_ptr failure_;
    std::thread thread_;
};

}  // namespace soctwin::bridge
