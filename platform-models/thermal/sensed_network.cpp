#include "platform-models/thermal/sensed_network.hpp"

namespace soctwin {
namespace {

/// Far more than rounding can move a temperature.
constexpr Kelvin spare_margin{1e-6};

}  // namespace

SensedNetwork::SensedNetwork(const Thermal& thermal, LeakyNetwork network, double units_per_second)
    : thermal_{thermal},
      network_{std::move(network)},
      units_per_second_{units_per_second},
      bands_(thermal.zones.size(), Band::none()) {
    const auto in_units = [&](Seconds period) {
        return static_cast<Time>(std::max(std::round(period.value() * units_per_second), 1.0));
    };
    leakage_step_ = in_units(thermal.leakage_step);
    std::vector<Poller>& pollers = state_.pollers;
    for (const Sensor& sensor : thermal.sensors) {
        const Time period = in_units(sensor.period);
        const auto same =
            std::find_if(pollers.begin(), pollers.end(), [&](const Poller& poller) { return poller.period == period; });
        poller_of_.push_back(static_cast<std::size_t>(same - pollers.begin()));
        if (same == pollers.end()) pollers.push_back({period});
        const SensorModel model{sensor, network_.temperature(sensor.node)};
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
        Time end = std::min(last, state_.next_leakage_step);
        Seconds step = in_seconds(end - state_.time);
        std::optional<Time> stop;
        if (const Kelvin swing = network_.swing(step); use_up_slack(swing)) {
            stop = poll_to(end, swing, is_watched);
            if (stop) step = in_seconds((end = *stop) - state_.time);
        } else {
            pass_polls_to(end);
        }
        network_.advance(step);
        state_.time = end;
        if (end == state_.next_leakage_step) {
            state_.next_leakage_step += leakage_step_;
            state_.runaway_node = network_.update_leakage();
            if (is_watched && state_.runaway_node) return true;
        }
        if (stop || end == last) return stop.has_value();
    }
}

/// Whether a sensor has to be read.
bool SensedNetwork::use_up_slack(Kelvin swing) {
    bool is_used_up = false;
    for (SensorState& sensor : state_.sensors) {
        sensor.slack -= swing;
        is_used_up |= !(sensor.slack > Kelvin{});
    }
    return is_used_up;
}

/// `swing` bounds the nodes' movement from where the network stands to where it is moved next. Returns the time of a
/// poll at which it stopped because a zone left its band.
std::optional<SensedNetwork::Time> SensedNetwork::poll_to(Time last, Kelvin swing, bool is_watched) {
    while (state_.next_poll <= last) {
        const Time time = state_.next_poll;
        bool has_changed = false;
        for (std::size_t sensor = 0, count = poller_of_.size(); sensor < count; ++sensor) {
            if (state_.sensors[sensor].slack > Kelvin{} || state_.pollers[poller_of_[sensor]].next != time) continue;
            has_changed |= poll(sensor, time, swing);
        }
        pass_polls_to(time);
        if (has_changed && is_watched && has_left_a_band()) return time;
    }
    return std::nullopt;
}

/// Whether the reading changed.
bool SensedNetwork::poll(std::size_t index, Time time, Kelvin swing) {
    SensorState& sensor = state_.sensors[index];
    const Celsius before = sensor.model.reading();
    sensor.model.observe(network_.temperature(thermal_.sensors[index].node, in_seconds(time - state_.time)));
    if (!polls_always_) sensor.slack = sensor.model.margin() - spare_margin - swing;
    if (sensor.model.reading() == before) return false;
    sensor.integral += before.value() * in_seconds(time - std::exchange(sensor.since, time)).value();
    sensor.peak = std::max(sensor.peak, sensor.model.reading());
    return true;
}

void SensedNetwork::pass_polls_to(Time last) {
    if (state_.next_poll > last) return;
    Time first = UINT64_MAX;
    for (Poller& poller : state_.pollers) {
        while (poller.next <= last) poller.next += poller.period;
        first = std::min(first, poller.next);
    }
    state_.next_poll = first;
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
    if (state_.next_poll >= time) return;
    // Where the network is moved next is not yet known.
    const Kelvin unbounded{HUGE_VAL};
    use_up_slack(unbounded);
    poll_to(time - 1, unbounded, false);
}

void SensedNetwork::move_to(Time time) {
    if (time == state_.time) return;
    const Seconds step = in_seconds(time - std::exchange(state_.time, time));
    use_up_slack(network_.swing(step));
    network_.advance(step);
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
