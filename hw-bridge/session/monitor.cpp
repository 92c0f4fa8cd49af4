#include "hw-bridge/session/monitor.hpp"

#include <utility>

#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

/// The most that a power cut loses. An SD card is too slow to sync each sample.
constexpr Seconds sync_period{5};
/// Rows show microseconds, and must differ in them.
constexpr Seconds least_gap{2e-6};

}  // namespace

Monitor::Monitor(Sensors& sensors, Seconds period, std::optional<Celsius> stop_at)
    : sensors_{sensors}, guard_{sensors, stop_at} {
    sample();
    ticker_.emplace(period, [this] {
        const std::lock_guard lock{mutex_};
        sample();
    });
}

void Monitor::record(Seconds time, const std::vector<Reading>& readings) {
    for (std::size_t i = 0; i < readings.size(); ++i) {
        if (readings[i]) capture_->add_sample(i, time - origin_, *readings[i]);
    }
    capture_->flush();
    if (time - last_sync_ < sync_period) return;
    capture_->sync();
    last_sync_ = time;
}

void Monitor::sample() {
    try {
        const Seconds time = last_sample_ = std::max(now(), last_sample_ + least_gap);
        latest_ = sensors_.read(time);
        guard_.observe(time, latest_);
        if (!guard_.alarm().empty()) must_stop_ = true;
        if (capture_ != nullptr && !failure_) record(time, latest_);
    } catch (const std::exception&) {
        failure_ = std::current_exception();
        must_stop_ = true;
    }
}

void Monitor::attach(CaptureWriter& capture, Seconds origin) {
    const std::lock_guard lock{mutex_};
    capture_ = &capture;
    origin_ = last_sync_ = origin;
    rejected_before_.clear();
    for (const Sensors::Channel& channel : sensors_.channels()) {
        capture.add_channel(channel.signal.kind, channel.name);
        rejected_before_.push_back(channel.rejected);
    }
    sample();
}

void Monitor::detach() {
    const std::lock_guard lock{mutex_};
    if (capture_ == nullptr) return;
    sample();
    for (std::size_t i = 0; i < rejected_before_.size(); ++i) {
        const Sensors::Channel& channel = sensors_.channels()[i];
        const std::uint64_t rejected = channel.rejected - rejected_before_[i];
        if (rejected > 0) capture_->add_result("rejected." + channel.name, static_cast<double>(rejected));
    }
    capture_ = nullptr;
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

HeatGuard Monitor::guard() {
    const std::lock_guard lock{mutex_};
    return guard_;
}

std::vector<Reading> Monitor::latest() {
    const std::lock_guard lock{mutex_};
    return latest_;
}

void Monitor::rearm() {
    const std::lock_guard lock{mutex_};
    guard_.clear_alarm();
    failure_ = nullptr;
    must_stop_ = false;
    sample();
}

}  // namespace soctwin::bridge
