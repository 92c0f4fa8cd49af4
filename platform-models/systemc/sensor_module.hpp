#pragma once

#include "platform-models/systemc/held_value.hpp"
#include "platform-models/systemc/interfaces.hpp"
#include "platform-models/thermal/sensor_model.hpp"

namespace soctwin {

/// A temperature sensor, which reads its node at each tick and holds the reading until the next.
class SensorModule final : public sc_core::sc_module, public Thermometer, public TickListener {
public:
    Port<NodeTemperatures> network{"network"};

    SensorModule(const sc_core::sc_module_name& name, const Sensor& sensor, Celsius initial)
        : sc_module{name}, node_{sensor.node}, model_{sensor, initial}, peak_{model_.reading()} {
        degrees_.set(peak_.value());
    }

    void tick() override {
        model_.observe(network->temperature(node_));
        degrees_.set(model_.reading().value());
        peak_ = std::max(peak_, reading());
    }

    Celsius reading() const override { return Celsius{degrees_.value()}; }
    Celsius peak() const { return peak_; }
    Celsius mean() const {
        return now() == sc_core::SC_ZERO_TIME ? reading() : Celsius{degrees_.integral() / to_seconds(now())};
    }

private:
    NodeId node_;
    SensorModel model_;
    HeldValue<double> degrees_;
    Celsius peak_;
};

}  // namespace soctwin
