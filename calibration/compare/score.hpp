#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/trace/trace.hpp"

namespace soctwin {

struct SensorScore {
    std::string name;
    Celsius measured_mean;
    Celsius simulated_mean;
    Kelvin rmse;
    /// The largest error of one sample, of either sign.
    Kelvin worst;
};

struct RailScore {
    std::string name;
    Watts measured_mean;
    Watts simulated_mean;
    double mape = 0;
    /// Positive if the twin draws more.
    double energy_error = 0;
};

struct ClockScore {
    std::string name;
    Hertz measured_mean;
    Hertz simulated_mean;
    double mape = 0;
};

struct Scores {
    std::vector<SensorScore> sensors;
    std::vector<RailScore> rails;
    std::vector<ClockScore> clocks;
    /// Simulated less measured, for each of those.
    std::vector<Channel> residuals;

    /// The mean over the sensors; 0 if there is none.
    Kelvin mean_rmse() const;
};

/// Each channel that both traces have, at the measured samples within the simulated time. Measured power is
/// taken to be `power_delay` late.
Scores score(const Trace& measured, const Trace& simulated, Seconds power_delay = {});

}  // namespace soctwin
