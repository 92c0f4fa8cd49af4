#include "calibration/validate/measures.hpp"

#include <algorithm>
#include <cmath>

namespace soctwin {
namespace {

template <typename Score, typename Size>
std::optional<double> worst_of(const std::vector<Score>& scores, Size size) {
    std::optional<double> worst;
    for (const Score& score : scores) worst = std::max(worst.value_or(0), std::abs(size(score)));
    return worst;
}

SignedErrors of_sensors(const Comparison& comparison) {
    SignedErrors errors;
    for (const SensorScore& sensor : comparison.scores.sensors)
        errors[sensor.name] = (sensor.simulated_mean - sensor.measured_mean).value();
    return errors;
}

SignedErrors of_rails(const Comparison& comparison) {
    SignedErrors errors;
    for (const RailScore& rail : comparison.scores.rails) errors[rail.name] = rail.energy_error;
    return errors;
}

SignedErrors of_clocks(const Comparison& comparison) {
    SignedErrors errors;
    for (const ClockScore& clock : comparison.scores.clocks) {
        if (clock.measured_mean > Hertz{}) errors[clock.name] = clock.simulated_mean / clock.measured_mean - 1;
    }
    return errors;
}

SignedErrors of_time(const Comparison& comparison) { return {{"time", comparison.time.value().error()}}; }

}  // namespace

const std::array<Measure, 6>& measures() {
    using Unit = Check::Unit;
    static const std::array<Measure, 6> all{{
        {"temperature_rmse", "Temperature RMSE, the mean over sensors", Unit::kelvin,
         [](const Comparison& c) {
             return c.scores.sensors.empty() ? std::nullopt : std::optional{c.scores.mean_rmse().value()};
         },
         of_sensors},
        {"temperature_max", "The largest error of one temperature sample", Unit::kelvin,
         [](const Comparison& c) {
             return worst_of(c.scores.sensors, [](const SensorScore& s) { return s.worst.value(); });
         },
         of_sensors},
        {"power_mape", "Mean error in power, on the worst rail", Unit::fraction,
         [](const Comparison& c) { return worst_of(c.scores.rails, [](const RailScore& s) { return s.mape; }); },
         of_rails},
        {"energy_error", "Error in energy, on the worst rail or in a table's runs", Unit::fraction,
         [](const Comparison& c) {
             return worst_of(c.scores.rails, [](const RailScore& s) { return s.energy_error; });
         },
         of_rails},
        {"clock_mape", "Mean error in frequency, on the worst clock", Unit::fraction,
         [](const Comparison& c) { return worst_of(c.scores.clocks, [](const ClockScore& s) { return s.mape; }); },
         of_clocks},
        {"time_error", "Error in the run's time", Unit::fraction,
         [](const Comparison& c) { return c.time ? std::optional{std::abs(c.time->error())} : std::nullopt; }, of_time},
    }};
    return all;
}

}  // namespace soctwin
