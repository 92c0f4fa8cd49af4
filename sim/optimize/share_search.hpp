#pragma once

#include <functional>

#include "sim/optimize/forecast.hpp"
#include "sim/optimize/goal.hpp"

namespace soctwin {

/// Lower is better.
using Ranking = std::function<double(const Setting&)>;

/// The devices that share the work.
struct Team {
    Team(const Scenario& scenario, std::vector<DeviceId> members);

    std::vector<DeviceId> devices;
    /// The share that is one wave of the launch with the fewest work-groups.
    PerDevice<double> waves;
};

/// A pattern search that trades work within the team, in steps that halve from `longest` to
/// `shortest`. It changes the kernels' own shares if the setting has some. Returns the rank reached.
double trade_shares(Setting& setting, const Team& team, const Ranking& rank, double longest, double shortest);

/// Gives the setting the shares that look best at its clocks, and returns the rank that is forecast.
double plan_shares(Setting& setting, const Team& team, Forecast& forecast, const Goal& goal,
                   const ForecastError& error);

}  // namespace soctwin
