#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/trace/trace.hpp"

namespace soctwin {

/// The counter that gives the other counters' events per cycle.
inline constexpr const char* cycle_counter = "cycles";

/// What one kind of event switches: capacitance + slope × its events per cycle.
struct CounterTerm {
    std::string event;
    Farads capacitance;
    Farads slope;
    /// The most that the fit saw. Past it the capacitance stays as it is there.
    double most_per_cycle = 0;
};

/// One rail's power from its device's performance counters. docs/models/power.md gives the equation.
struct CounterModel {
    static constexpr Celsius reference_temperature{60};

    std::string device;
    /// Without it the rail is taken to be at 1 V, and a capacitance reads as joules per event.
    bool uses_voltage = true;
    /// Switched in every cycle, busy or not. Without it the model needs no frequency.
    std::optional<Farads> clock;
    /// At 1 V and the reference temperature.
    Watts leakage;
    double leakage_voltage_exponent = 0;
    /// Without it the model needs no temperature.
    std::optional<Kelvin> leakage_doubling;
    std::vector<CounterTerm> terms;
};

struct CounterReading {
    Volts voltage{1};
    Hertz frequency;
    Celsius temperature;
    /// Summed over the device's cores, in the order of the model's terms.
    std::vector<double> rates_per_s;
};

/// Leakage relative to `CounterModel::leakage`.
double leakage_factor(const CounterModel& model, Volts voltage, Celsius temperature);

/// Never negative.
Watts counter_power(const CounterModel& model, const CounterReading& reading);

/// What the model needs and the trace lacks, such as "counter 0x1b of big"; empty if it can be used.
std::vector<std::string> missing_inputs(const CounterModel& model, const Trace& trace);

/// The device's power at each time that the trace has all inputs for. Throws an InputError if it lacks one.
Channel predict_rail_power(const CounterModel& model, const Trace& trace);

}  // namespace soctwin
