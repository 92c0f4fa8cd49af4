#pragma once

#include <cmath>

#include "platform-models/description/thermal.hpp"

namespace soctwin {

/// Turns a node's temperature, seen once a period, into what the sensor reports.
class SensorModel {
public:
    SensorModel(const Sensor& sensor, Celsius initial)
        : step_{sensor.step}, offset_{sensor.offset}, node_{initial}, lagged_{initial} {
        if (sensor.lag > Seconds{}) {
            decay_ = std::exp(-(sensor.period / sensor.lag));
            ramp_lag_ = (1 - decay_) * (sensor.lag / sensor.period);
        }
        update_reading();
    }

    /// The lag is exact if the node moved in a straight line since the last period.
    void observe(Celsius node) {
        lagged_ = node + decay_ * (lagged_ - node_) - ramp_lag_ * (node - node_);
        node_ = node;
        // Most periods leave the reading where it is, and rounding is slow.
        if (std::abs((lagged_ + offset_ - reading_).value()) >= 0.5 * step_.value()) update_reading();
    }

    Celsius reading() const { return reading_; }

private:
    void update_reading() {
        reading_ = lagged_ + offset_;
        if (step_ > Kelvin{}) reading_ = Celsius{std::floor(reading_.value() / step_.value() + 0.5) * step_.value()};
    }

    Kelvin step_;
    Kelvin offset_;
    double decay_ = 0;
    double ramp_lag_ = 0;
    Celsius node_;
    Celsius lagged_;
    Celsius reading_;
};

}  // namespace soctwin
