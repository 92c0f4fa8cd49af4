#pragma once

#include <algorithm>
#include <cmath>

#include "platform-models/description/device.hpp"

namespace soctwin {

/// A busy core's switching relative to one that never stalls. `executing` is its unstalled share of time.
inline double core_activity(const PowerModel& model, double executing) {
    return model.stalled_activity + (1 - model.stalled_activity) * executing;
}

/// Switching relative to that on random data, which is what is taken without a toggle rate.
inline double data_factor(const PowerModel& model, std::optional<double> toggle_rate) {
    // That of the toggle microbenchmark with every mantissa bit random: half of 23 bits in 32.
    constexpr double random_toggle_rate = 11.5 / 32;
    return 1 - model.data_dependence * (1 - std::min(1.0, toggle_rate.value_or(1) / random_toggle_rate));
}

inline Volts rail_voltage(const PowerModel& model, const OperatingPoint& point) {
    return model.fixed_voltage.value_or(point.voltage);
}

/// One core's. `activity` is 0 while it idles.
inline Watts dynamic_power(const PowerModel& model, const OperatingPoint& point, double activity) {
    const Volts voltage = rail_voltage(model, point);
    return (model.idle_capacitance + activity * model.capacitance) * (voltage * voltage * point.frequency);
}

inline double squared_voltage_ratio(const PowerModel& model, const OperatingPoint& point, const OperatingPoint& top) {
    return std::pow(rail_voltage(model, point) / rail_voltage(model, top), 2);
}

/// The whole device's. `top` is its top operating point.
inline Watts base_power(const PowerModel& model, const OperatingPoint& point, const OperatingPoint& top) {
    return model.caches +
           model.base * (1 + model.clocked_base *
                                 (squared_voltage_ratio(model, point, top) * (point.frequency / top.frequency) - 1));
}

inline JoulesPerByte transfer_energy(const PowerModel& model, const OperatingPoint& point, const OperatingPoint& top) {
    return model.transfer_energy * squared_voltage_ratio(model, point, top);
}

/// One core's, at the reference temperature.
inline Watts reference_leakage(const PowerModel& model, const OperatingPoint& point) {
    return model.leakage.power * std::pow(rail_voltage(model, point).value(), model.leakage.voltage_exponent);
}

/// How fast the logarithm of leakage rises with temperature.
inline double leakage_exponent_per_k(const PowerModel& model) { return std::log(2.0) / model.leakage.doubling.value(); }

/// Leakage relative to that at the reference temperature.
inline double leakage_growth(const PowerModel& model, Celsius temperature) {
    return std::exp2((temperature - Leakage::reference_temperature) / model.leakage.doubling);
}

}  // namespace soctwin
