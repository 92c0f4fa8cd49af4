#pragma once

#include <cmath>

#include "platform-models/description/thermal.hpp"
#include "platform-models/thermal/band.hpp"

namespace soctwin {

/// Turns a node's temperature into what the sensor reports.
class SensorModel {
public:
    SensorModel(const Sensor& sensor, Celsius initial)
        : step_{sensor.step},
          offset_{sensor.offset},
          lag_{sensor.lag},
          one_period_{weights_for(sensor.lag, sensor.period)},
          node_{initial},
          lagged_{initial} {
        update_reading();
    }

    /// Takes the node's temperature one period after the last. The lag is exact if it moved in a straight line.
    void observe(Celsius node) { follow(node, one_period_); }
    /// The same after any positive time, as between the samples of a log.
    void observe(Celsius node, Seconds elapsed) { follow(node, weights_for(lag_, elapsed)); }

    Celsius reading() const { return reading_; }
    /// With the lag and the offset but without the steps, so that a fit can take its slope.
    Celsius unrounded_reading() const { return lagged_ + offset_; }
    /// The node's temperatures at which an observation would leave the reading as it is. With a lag each one counts.
    Band ignored() const {
        if (lag_ > Seconds{}) return Band::none();
        // A little is kept back for rounding.
        const Kelvin half = 0.499999 * step_;
        return {reading_ - offset_ - half, reading_ - offset_ + half};
    }

private:
    /// How far the sensor trails its node after an interval.
    struct LagWeights {
        /// The share of the earlier gap that is left.
        double decay = 0;
        /// The share of the node's change that the sensor has not yet followed.
        double ramp = 0;
    };

    static LagWeights weights_for(Seconds lag, Seconds elapsed) {
        LagWeights weights;
        if (lag > Seconds{}) {
            weights.decay = std::exp(-(elapsed / lag));
            weights.ramp = (1 - weights.decay) * (lag / elapsed);
        }
        return weights;
    }

    void follow(Celsius node, const LagWeights& weights) {
        lagged_ = node + weights.decay * (lagged_ - node_) - weights.ramp * (node - node_);
        node_ = node;
        // Most periods leave the reading where it is, and rounding is slow.
        if (std::abs((unrounded_reading() - reading_).value()) >= 0.5 * step_.value()) update_reading();
    }

    void update_reading() {
        reading_ = unrounded_reading();
        if (step_ > Kelvin{}) reading_ = Celsius{std::floor(reading_.value() / step_.value() + 0.5) * step_.value()};
    }

    Kelvin step_;
    Kelvin offset_;
    Seconds lag_;
    LagWeights one_period_;
    Celsius node_;
    Celsius lagged_;
    Celsius reading_;
};

}  // namespace soctwin
