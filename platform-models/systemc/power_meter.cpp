#include "platform-models/systemc/power_meter.hpp"

#include <utility>

namespace soctwin {

PowerMeter::PowerMeter(const sc_core::sc_module_name& name, const Device& device, const Clock& clock, std::size_t point,
                       bool is_scheduled)
    : sc_module{name}, device_{device}, clock_{clock}, powers_(clock.points.size()), power_{power_at(point)} {
    sources_.reserve(device.cores);
    nodes_.reserve(device.cores);
    for (std::size_t core = 0; core < device.cores; ++core) {
        const std::optional<NodeId> node = device.heats.empty() ? std::nullopt : std::optional{device.heats[core]};
        if (core == 0 || is_scheduled || node != nodes_.back()) {
            sources_.push_back({static_cast<double>(core)});
            nodes_.push_back(node);
        }
        ++sources_.back().cores;
    }
    draws_.resize(sources_.size());
    update_draws();
}

void PowerMeter::set_activity(std::size_t busy_cores, double activity) {
    if (is_off_) return;
    const auto busy = static_cast<double>(busy_cores);
    const Watts per_activity = power_->switching(1);
    PowerDraw* draw = draws_.data();
    for (Source& source : sources_) {
        source.activity = std::min(std::max(busy - source.first_core, 0.0), source.cores) * activity;
        draw++->fixed = source.idle + per_activity * source.activity;
    }
    heat->set_draws(draws_);
}

void PowerMeter::set_activities(const std::vector<double>& per_core) {
    std::size_t core = 0;
    for (Source& source : sources_) {
        const auto end = std::min(static_cast<std::size_t>(source.first_core + source.cores), per_core.size());
        for (source.activity = 0; core < end; ++core) source.activity += per_core[core];
    }
    publish();
}

void PowerMeter::set_cores(const std::vector<double>& activity, const std::vector<Watts>& sleeping) {
    for (std::size_t core = 0; core < sources_.size(); ++core) {
        sources_[core].activity = activity[core];
        sources_[core].sleeping = sleeping[core];
    }
    publish();
}

void PowerMeter::set_traffic(BytesPerSecond traffic) {
    if (traffic == traffic_) return;
    traffic_ = traffic;
    publish();
}

void PowerMeter::switch_off() {
    is_off_ = true;
    std::fill(draws_.begin(), draws_.end(), PowerDraw{});
    heat->set_draws(draws_);
}

void PowerMeter::clock_changed(ClockState state) {
    if (take_clock(state)) heat->set_draws(draws_);
}

bool PowerMeter::take_clock(ClockState state) {
    const DevicePower* next = power_at(state.point);
    if (std::exchange(power_, next) == next || is_off_) return false;
    update_draws();
    return true;
}

const DevicePower* PowerMeter::power_at(std::size_t point) {
    if (!powers_[point]) powers_[point].emplace(device_, clock_, point);
    return &*powers_[point];
}

void PowerMeter::update_draws() {
    const DevicePower& power = *power_;
    const PowerDraw core = power.idle_draw(traffic_);
    PowerDraw* draw = draws_.data();
    for (Source& source : sources_) {
        source.idle = source.cores * core.fixed;
        *draw++ = {source.idle + power.switching(source.activity), source.cores * core.leakage,
                   power.while_sleeping(source.sleeping)};
    }
}

void PowerMeter::publish() {
    if (is_off_) return;
    update_draws();
    heat->set_draws(draws_);
}

}  // namespace soctwin
