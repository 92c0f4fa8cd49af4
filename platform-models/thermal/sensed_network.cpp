#include "platform-models/thermal/sensed_network.hpp"

namespace soctwin {

SensedNetwork::SensedNetwork(const Thermal& thermal, LeakyNetwork network, double units_per_second)
    : thermal_{thermal},
      network_{std::move(network)},
      units_per_second_{units_per_second},
      bands_(thermal.zones.size(), Band::none()) {
    const auto in_units = [&](Seconds period) {
        return static_cast<Time>(std::max(std::round(period.value() * units_per_second), 1.0));
    };
    leakage_step_ = in_units(thermal.leakage_step);
    const std::vector<double>& start_c = network_.sensed_temperatures({});
    std::vector<Poller>& pollers = state_.pollers;
    for (const Sensor& sensor : thermal.sensors) {
        const Time period = in_units(sensor.period);
        const auto same =
            std::find_if(pollers.begin(), pollers.end(), [&](const Poller& poller) { return poller.period == period; });
        poller_of_.push_back(static_cast<std::size_t>(same - pollers.begin()));
        if (same == pollers.end()) pollers.push_back({period});
        const SensorModel model{sensor, std::min(Celsius{start_c[state_.sensors.size()]}, thermal.runaway)};
        state_.sensors.push_back({model, model.reading()});
        state_.next_poll = 0;
    }
}

SensedNetwork::Time SensedNetwork::last_tick_before(Time time) const {
    Time since = (time - 1) % leakage_step_;
    for (const Poller& poller : state_.pollers) since = std::min(since, (time - 1) % poller.period);
    return time - 1 - since;
}

bool SensedNetwork::run(Time last, bool is_watched) {
    for (;;) {
        const Time next = std::min(last, state_.next_leakage_step);
        const std::optional<Time> stop = poll_to(next, is_watched);
        move_to(stop.value_or(next));
        if (state_.time == state_.next_leakage_step) {
            state_.next_leakage_step += leakage_step_;
            state_.runaway_node = network_.update_leakage();
            if (is_watched && state_.runaway_node) return true;
        }
        if (stop || next == last) return stop.has_value();
    }
}

/// Leaves the network where it stands. Returns the time of a poll at which it stopped because a zone left its band.
std::optional<SensedNetwork::Time> SensedNetwork::poll_to(Time last, bool is_watched) {
    while (state_.next_poll <= last) {
        const Time time = state_.next_poll;
        const double* node_c = network_.sensed_temperatures(in_seconds(time - state_.time)).data();
        bool has_changed = false;
        for (const SensorState& sensor : state_.sensors) {
            if (const Celsius node{*node_c++}; !sensor.ignored.holds(node))
                has_changed |= observe(static_cast<std::size_t>(&sensor - state_.sensors.data()), node, time);
        }
        Time next = UINT64_MAX;
        for (Poller& poller : state_.pollers) {
            if (poller.next == time) poller.next += poller.period;
            next = std::min(next, poller.next);
        }
        state_.next_poll = next;
        if (has_changed && is_watched && has_left_a_band()) return time;
    }
    return std::nullopt;
}

/// Does nothing unless the sensor's poll is at that time. Returns whether its reading changed.
bool SensedNetwork::observe(std::size_t index, Celsius node, Time time) {
    if (state_.pollers[poller_of_[index]].next != time) return false;
    SensorState& sensor = state_.sensors[index];
    const Celsius before = sensor.model.reading();
    sensor.model.observe(std::min(node, thermal_.runaway));
    if (sensor.model.reading() == before) return false;
    sensor.ignored = sensor.model.ignored();
    sensor.integral += before.value() * in_seconds(time - std::exchange(sensor.since, time)).value();
    sensor.peak = std::max(sensor.peak, sensor.model.reading());
    return true;
}

bool SensedNetwork::has_left_a_band() const {
    for (std::size_t zone = 0; zone < bands_.size(); ++zone) {
        Celsius hottest{-HUGE_VAL};
        for (const std::size_t sensor : thermal_.zones[zone].sensors) hottest = std::max(hottest, reading(sensor));
        if (!bands_[zone].holds(hottest)) return true;
    }
    return false;
}

void SensedNetwork::take_ticks_before(Time time) {
    while (state_.next_leakage_step < time) run_to(state_.next_leakage_step);
    if (time > 0) poll_to(time - 1, false);
}

Celsius SensedNetwork::mean(std::size_t sensor, Time until) const {
    if (until == 0) return reading(sensor);
    const SensorState& state = state_.sensors[sensor];
    return Celsius{(state.integral + reading(sensor).value() * in_seconds(until - state.since).value()) /
                   in_seconds(until).value()};
}

void SensedNetwork::mark() {
    marked_ = state_;
    network_.mark();
}

void SensedNetwork::rewind() {
    state_ = marked_;
    network_.rewind();
}

}  // namespace soctwin
