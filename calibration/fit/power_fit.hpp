#pragma once

#include "calibration/fit/fitted_value.hpp"
#include "calibration/fit/power_samples.hpp"

namespace soctwin {

/// Fits, in `platform`, each rail's power model and what the board draws beside its rails. A rail without a meter
/// of its own is fitted through the board's. Where `capacitance` is not that of the runs' own programs, their mean
/// activity is returned as `calibration.load_activity.DEVICE`.
FittedValues fit_power(Platform& platform, const std::vector<PowerRun>& runs, const FitScope& scope);

/// The operating points at which the logs measured another voltage than the platform's, which is then replaced.
FittedValues fit_voltages(Platform& platform, const yaml::Node& document, const std::vector<Timeline>& lines,
                          const FitScope& scope);

}  // namespace soctwin
