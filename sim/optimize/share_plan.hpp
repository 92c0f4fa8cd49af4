#pragma once

#include "sim/optimize/forecast.hpp"
#include "sim/optimize/goal.hpp"

namespace soctwin {

/// Sets the shares that the forecast ranks best at the setting's clocks, and returns that rank.
double plan_shares(Setting& setting, const DeviceSet& devices, Forecast& forecast, const Goal& goal,
                   const ForecastError& error);

/// Goes on from the setting's common shares, and gives each kernel its own.
double plan_kernel_shares(Setting& setting, const DeviceSet& devices, Forecast& forecast, const Goal& goal,
                          const ForecastError& error);

/// Trades the setting's shares by a rank that may need a run. Of the kernels' own shares it trades only those of the
/// longest few, so that the number of runs does not grow with the program. Returns the rank that it reached.
double polish_shares(Setting& setting, const DeviceSet& devices, Forecast& forecast,
                     const std::function<double(const Setting&)>& rank, ShareSteps steps);

}  // namespace soctwin
