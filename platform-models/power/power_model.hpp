#pragma once

#include <cmath>

#include "platform-models/description/device.hpp"

namespace soctwin {

/// A busy core's switching relative to one that never stalls. `executing` is its unstalled share of time.
inline double core_activity(const PowerModel& model, double executing) {
    return model.stalled_activity + (1 - model.stalled_activity) * executing;
}

inline Volts rail_voltage(const PowerModel& model, const OperatingPoint& point) {
    return model.fixed_voltage.value_or(point.voltage);
}

/// One core's. `activity` is 0 while it idles.
inline Watts dynamic_power(const PowerModel& model, const OperatingPoint& point, double activity) {
    const Volts voltage = rail_voltage(model, point);
    return (model.idle_capacitance + activity * model.capacitance) * (voltage * voltage * point.frequency);
}

/// One core's, at the reference temperature.
inline Watts reference_leakage(const PowerModel& model, const OperatingPoint& point) {
    return model.leakage.power * std::pow(rail_voltage(model, point).value(), model.leakage.voltage_exponent);
}

/// Leakage relative to that at the reference temperature.
inline double leakage_growth(const PowerModel& model, Celsius temperature) {
    return std::exp2((temperature - Leakage::reference_temperature) / model.leakage.doubling);
}

}  // namespace soctwin
