#include "hw-bridge/session/monitor.hpp"

#include <fmt/core.h>

#include <utility>

#include "common/text/strings.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

/// The most that a power cut loses. An SD card is too slow to sync each sample.
constexpr Seconds sync_period{5};
/// Rows show microseconds, and must differ in them.
constexpr Seconds least_gap{2e-6};

}  // namespace

Monitor::Monitor(Sensors& sensors, Seconds period, Celsius stop_at) : sensors_{sensors}, stop_at_{stop_at} {
    sample();
    thread_ = std::thread{[this, period] {
        std::unique_lock lock{mutex_};
        Seconds due = now() + period;
        while (!ending_.wait_for(lock, as_duration(due - now()), [this] { return is_ending_; })) {
            sample();
            // Ticks that were missed are skipped, not made up in a burst.
            while (due <= now()) due += period;
        }
    }};
}

Monitor::~Monitor() {
    {
        const std::lock_guard lock{mutex_};
        is_ending_ = true;
    }
    ending_.notify_one();
    thread_.join();
}

void Monitor::watch(const std::vector<Reading>& readings) {
    std::optional<Celsius> hottest;
    for (std::size_t i = 0; i < readings.size(); ++i) {
        const Sensors::Channel& channel = sensors_.channels()[i];
        if (channel.signal.kind != ChannelKind::temperature || !readings[i]) continue;
        const Celsius temperature{*readings[i]};
        hottest = std::max(temperature, hottest.value_or(temperature));
        if (temperature < stop_at_ || !overheating_.empty()) continue;
        overheating_ = fmt::format("{} reached {}, and the limit is {}", quote(channel.name), to_text(temperature),
                                   to_text(stop_at_));
        must_stop_ = true;
    }
    if (hottest) hottest_ = hottest;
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
        const std::vector<Reading> readings = sensors_.read(time);
        watch(readings);
        if (capture_ != nullptr && !failure_) record(time, readings);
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

std::optional<Celsius> Monitor::hottest() {
    const std::lock_guard lock{mutex_};
    return hottest_;
}

std::string Monitor::overheating() {
    const std::lock_guard lock{mutex_};
    return overheating_;
}

void Monitor::rearm() {
    const std::lock_guard lock{mutex_};
    overheating_.clear();
    failure_ = nullptr;
    must_stop_ = false;
    sample();
}

}  // namespace soctwin::bridge
