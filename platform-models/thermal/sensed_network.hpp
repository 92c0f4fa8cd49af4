#pragma once

#include <cstdint>
#include <utility>

#include "platform-models/thermal/band.hpp"
#include "platform-models/thermal/leaky_network.hpp"
#include "platform-models/thermal/sensor_model.hpp"

namespace soctwin {

/// Takes a network through its ticks: the leakage steps and the sensors' polls, each at time 0 and then once a period.
/// A sensor is read only in steps in which its node may move far enough to change the reading, so the readings are
/// those of polling every time.
class SensedNetwork {
public:
    /// In the event kernel's exact units.
    using Time = std::uint64_t;

    /// `thermal` must outlive this.
    SensedNetwork(const Thermal& thermal, LeakyNetwork network, double units_per_second);

    /// It stands at `time()`.
    LeakyNetwork& network() { return network_; }
    Time time() const { return state_.time; }
    Seconds in_seconds(Time time) const { return static_cast<double>(time) * unit_; }
    /// From now on every poll is read.
    void poll_always();

    /// The first that has not been taken.
    Time next_tick() const { return std::min(state_.next_leakage_step, state_.next_poll); }
    /// There is always one, at time 0.
    Time last_tick_before(Time time) const;
    Time first_tick_from(Time time) const;
    /// Takes the ticks up to `last` and at it. It moves the network only to leakage steps, so where it is stopped
    /// changes no bit of a later result.
    void run_to(Time last) {
        if (next_tick() <= last) run(last, false);
    }
    /// The same, but it stops at the first tick at which a zone leaves its band or a node has run away, and returns
    /// that time.
    std::optional<Time> run_watched_to(Time last) { return run(last, true); }
    /// Moves the network on, where no tick lies before that time.
    void move_to(Time time) {
        if (time != state_.time) move(time);
    }
    /// At the last leakage step.
    std::optional<NodeId> runaway_node() const { return state_.runaway_node; }

    Celsius reading(std::size_t sensor) const { return state_.sensors[sensor].model.reading(); }
    Celsius hottest(std::size_t zone) const {
        Celsius found{-HUGE_VAL};
        for (const std::size_t sensor : thermal_.zones[zone].sensors) found = std::max(found, reading(sensor));
        return found;
    }
    Celsius peak(std::size_t sensor) const { return state_.sensors[sensor].peak; }
    Celsius mean(std::size_t sensor, Time until) const;
    /// Whether its last poll was at that time.
    bool was_polled(std::size_t sensor, Time time) const {
        const Poller& poller = state_.pollers[polled_[sensor].poller];
        return poller.next == time + poller.period;
    }
    /// Of a zone's hottest reading.
    void set_band(std::size_t zone, Band band) { bands_[zone] = band; }
    /// While all nodes stay under this, no zone leaves its band and none runs away. Absent if there is no such limit.
    std::optional<Celsius> quiet_limit() const;

    /// `rewind` undoes the ticks since `mark`. Nothing may be set in between.
    void mark();
    void rewind();

private:
    /// For all the sensors of one period.
    struct Poller {
        Time period;
        Time next = 0;
    };

    struct Polled {
        std::size_t sensor;
        NodeId node;
        std::size_t poller;
    };

    struct SensorState {
        SensorModel model;
        Celsius peak;
        /// When the reading last changed, and its integral in C s until then.
        Time since = 0;
        double integral = 0;
    };

    struct Times {
        Time time = 0;
        Time next_leakage_step = 0;
        /// The first among the pollers'.
        Time next_poll = UINT64_MAX;
        std::optional<NodeId> runaway_node;
    };

    struct State : Times {
        std::vector<Poller> pollers;
        std::vector<SensorState> sensors;
    };

    std::optional<Time> run(Time last, bool is_watched);
    void move(Time time);
    template <typename Width>
    std::optional<Time> run(Width width, Time last, bool is_watched);
    template <typename Width>
    std::optional<Time> poll_to(Width width, Time last, bool is_watched);
    void pass_polls_to(Time last);
    bool observe(std::size_t sensor, Celsius node, Time time);
    void update_band(NodeId node);
    bool has_left_a_band() const;

    const Thermal& thermal_;
    LeakyNetwork network_;
    Seconds unit_;
    Time leakage_step_;
    std::vector<Polled> polled_;
    std::vector<Band> bands_;
    bool polls_always_ = false;
    /// The sensors that the present step has to read.
    std::vector<Polled> moving_;
    State state_;
    State marked_;
};

}  // namespace soctwin
