#pragma once

#include <vector>

#include "calibration/fit/parameter_fit.hpp"
#include "calibration/fit/thermal_fit.hpp"

namespace soctwin {

/// What the temperatures of a board without a meter tell of its power: how much each processor switches and leaks
/// beside the switching of the hottest one. That stays as it is, so the scale in watts is still the platform's.
/// It takes runs whose activity is known.
class UnmeteredPower {
public:
    UnmeteredPower(Platform& platform, const std::vector<ThermalRun>& runs);

    void vary(ParameterFit& fit);
    /// Passes each rail's values on to its further core groups, and returns them.
    std::vector<double> apply();

private:
    Platform& platform_;
    /// Those that the runs load, the hottest first.
    std::vector<ClockId> rails_;
};

}  // namespace soctwin
