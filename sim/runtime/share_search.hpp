#pragma once

#include "sim/runtime/work_forecast.hpp"

// The one search for shares. The balancer and the optimiser give it their own costs.
namespace soctwin {

using DeviceSet = std::vector<DeviceId>;

/// All of them first, and then their subsets. Of more than four, only each alone and all but one.
std::vector<DeviceSet> device_sets(const DeviceSet& all);

/// A printed command shows four decimals of a share.
inline constexpr double finest_share = 1e-4;

/// Rounds shares to that, keeping their sum at 1.
void round_shares(Shares& shares);

/// The devices that share some launches.
struct Team {
    DeviceSet devices;
    /// The share that one wave of each device's cores takes, of the launch with the fewest work-groups.
    PerDevice<double> waves;
    /// The share of one work-group, of the launch with the most.
    double one_group = 1;

    Team(const Scenario& scenario, const LaunchSet& launches, DeviceSet members);
};

/// Lower is better. It is on the scale of a cost's logarithm.
using ShareRank = std::function<double(const Shares&)>;

/// The shares that a search moves at once, at first and at last.
struct ShareSteps {
    double longest = 0;
    double shortest = finest_share;
};

/// Moves work between the devices, in steps that halve, while that lowers the rank. Returns the rank that it reached.
double trade_shares(Shares& shares, const Team& team, const ShareRank& rank, ShareSteps steps);

/// How much the devices would be slowed under some shares.
using SlowdownAt = std::function<Slowdown(const Shares&)>;

inline Slowdown no_slowdown(const Shares& /*shares*/) { return {}; }

/// Shares that keep the devices busy for about equally long. That is the fastest split of one kernel, and a good start
/// for any search.
Shares level_shares(WorkForecast& forecast, const LaunchSet& launches, const DeviceSet& devices,
                    const SlowdownAt& slowdown_at);

/// The shares for which the forecast is shortest.
Shares fastest_shares(WorkForecast& forecast, const LaunchSet& launches, const DeviceSet& devices,
                      const SlowdownAt& slowdown_at = no_slowdown);

}  // namespace soctwin
