#include "platform-models/thermal/sensed_network.hpp"

namespace soctwin {

SensedNetwork::SensedNetwork(const Thermal& thermal, LeakyNetwork network, double units_per_second)
    : thermal_{thermal},
      network_{std::move(network)},
      unit_{1 / units_per_second},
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
        polled_.push_back({polled_.size(), sensor.node, static_cast<std::size_t>(same - pollers.begin())});
        if (same == pollers.end()) pollers.push_back({period});
        const Celsius start = network_.temperature(network_.width(), sensor.node, {});
        const SensorModel model{sensor, std::min(start, thermal.runaway)};
        state_.sensors.push_back({model, model.reading()});
        state_.next_poll = 0;
    }
    for (const Sensor& sensor : thermal.sensors) update_band(sensor.node);
}

void SensedNetwork::poll_always() {
    polls_always_ = true;
    for (const Sensor& sensor : thermal_.sensors) update_band(sensor.node);
}

void SensedNetwork::update_band(NodeId node) {
    Band band = polls_always_ ? Band::none() : Band{};
    const SensorState* state = state_.sensors.data();
    for (const Sensor& sensor : thermal_.sensors) {
        if (sensor.node == node) band.narrow_to(state->model.ignored());
        ++state;
    }
    network_.set_band(node, band);
}

SensedNetwork::Time SensedNetwork::last_tick_before(Time time) const {
    Time since = (time - 1) % leakage_step_;
    for (const Poller& poller : state_.pollers) since = std::min(since, (time - 1) % poller.period);
    return time - 1 - since;
}

SensedNetwork::Time SensedNetwork::first_tick_from(Time time) const {
    const auto wait_for = [&](Time period) { return (period - time % period) % period; };
    Time wait = wait_for(leakage_step_);
    for (const Poller& poller : state_.pollers) wait = std::min(wait, wait_for(poller.period));
    return time + wait;
}

template <typename Width>
std::optional<SensedNetwork::Time> SensedNetwork::run(Width width, Time last, bool is_watched) {
    do {
        Time end = std::min(last, state_.next_leakage_step);
        const Time length = end - state_.time;
        const Seconds step = in_seconds(length);
        // Only whole steps are taken several at a time, and one that ends early is only foreseen.
        Time steps = end == state_.next_leakage_step ? 1 : 0;
        if (length == leakage_step_) steps = (last - state_.time) / length;
        if (const Time quiet = network_.take_quiet_steps(width, step, steps); quiet > 0) {
            pass_polls_to(state_.time += quiet * length);
            end = state_.next_leakage_step = state_.time + leakage_step_;
            state_.runaway_node.reset();
            if (quiet == steps) continue;
        }
        const std::optional<Time> stop = poll_to(width, end, is_watched);
        if (stop.value_or(end) < state_.next_leakage_step) return stop;
        network_.take_foreseen_step(width, step);
        state_.time = end;
        state_.next_leakage_step += leakage_step_;
        state_.runaway_node = network_.runaway_node();
        if (is_watched && state_.runaway_node) return end;
        if (stop) return stop;
    } while (next_tick() <= last);
    return std::nullopt;
}

SOCTWIN_HOT std::optional<SensedNetwork::Time> SensedNetwork::run(Time last, bool is_watched) {
    return with_width(network_.width(), [&](auto width) { return run(width, last, is_watched); });
}

SOCTWIN_HOT void SensedNetwork::move(Time time) {
    const Seconds step = in_seconds(time - std::exchange(state_.time, time));
    with_width(network_.width(), [&](auto width) { network_.advance(width, step); });
}

/// Reads the moving sensors, and leaves the network where it stands. Returns the time of a poll at which it stopped
/// because a zone left its band.
template <typename Width>
std::optional<SensedNetwork::Time> SensedNetwork::poll_to(Width width, Time last, bool is_watched) {
    moving_.clear();
    for (const Polled& each : polled_) {
        if (network_.may_leave_band(each.node)) moving_.push_back(each);
    }
    if (moving_.empty()) pass_polls_to(last);
    const Hertz per_step = 1 / in_seconds(last - state_.time);
    while (state_.next_poll <= last) {
        const Time time = state_.next_poll;
        const Seconds later = in_seconds(time - state_.time);
        bool has_changed = false;
        for (const auto& [sensor, node, poller] : moving_) {
            if (state_.pollers[poller].next != time) continue;
            if (!network_.may_be_outside_band(node, later * per_step)) continue;
            const Celsius temperature = network_.temperature(width, node, later);
            if (!network_.band(node).holds(temperature)) has_changed |= observe(sensor, temperature, time);
        }
        pass_polls_to(time);
        if (has_changed && is_watched && has_left_a_band()) return time;
    }
    return std::nullopt;
}

void SensedNetwork::pass_polls_to(Time last) {
    Time first = UINT64_MAX;
    for (Poller& poller : state_.pollers) {
        // Often only one passes, and dividing is slow.
        if (poller.next <= last) poller.next += poller.period;
        if (poller.next <= last) poller.next += ((last - poller.next) / poller.period + 1) * poller.period;
        first = std::min(first, poller.next);
    }
    state_.next_poll = first;
}

/// Whether its reading changed.
bool SensedNetwork::observe(std::size_t index, Celsius node, Time time) {
    SensorState& sensor = state_.sensors[index];
    const Celsius before = sensor.model.reading();
    sensor.model.observe(std::min(node, thermal_.runaway));
    if (sensor.model.reading() == before) return false;
    update_band(thermal_.sensors[index].node);
    sensor.integral += before.value() * in_seconds(time - std::exchange(sensor.since, time)).value();
    sensor.peak = std::max(sensor.peak, sensor.model.reading());
    return true;
}

bool SensedNetwork::has_left_a_band() const {
    for (std::size_t zone = 0; zone < bands_.size(); ++zone) {
        if (!bands_[zone].holds(hottest(zone))) return true;
    }
    return false;
}

std::optional<Celsius> SensedNetwork::quiet_limit() const {
    Celsius limit = thermal_.runaway;
    for (std::size_t zone = 0; zone < bands_.size(); ++zone) {
        if (bands_[zone].low != Band{}.low) return std::nullopt;
        for (const std::size_t index : thermal_.zones[zone].sensors) {
            const Sensor& sensor = thermal_.sensors[index];
            // A sensor with a lag may still be following heat that its node has lost.
            if (sensor.lag > Seconds{}) return std::nullopt;
            limit = std::min(limit, bands_[zone].high - sensor.offset - sensor.step);
        }
    }
    return limit;
}

Celsius SensedNetwork::mean(std::size_t sensor, Time until) const {
    if (until == 0) return reading(sensor);
    const SensorState& state = state_.sensors[sensor];
    return Celsius{(state.integral + reading(sensor).value() * in_seconds(until - state.since).value()) /
                   in_seconds(until).value()};
}

SOCTWIN_HOT void SensedNetwork::mark() {
    static_cast<Times&>(marked_) = state_;
    copy_over(marked_.pollers, state_.pollers);
    copy_over(marked_.sensors, state_.sensors);
    network_.mark();
}

void SensedNetwork::rewind() {
    state_ = marked_;
    network_.rewind();
    for (const Sensor& sensor : thermal_.sensors) update_band(sensor.node);
}

}  // namespace soctwin
