#include "sim/runtime/share_search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace soctwin {
namespace {

/// Each device more would double the number of sets.
constexpr std::size_t most_devices_for_every_set = 4;
constexpr int levelling_rounds = 5;
/// A move that lowers the rank by less than this halves the step, so that the search does not creep along a ridge.
constexpr double least_gain = 2e-5;
/// Kernels that suit different devices can put the fastest split far from the level one.
constexpr ShareSteps steps_to_fastest{0.25};

/// The splits that lie one step from `shares`.
std::vector<Shares> neighbours(const Shares& shares, const DeviceSet& devices, double step) {
    std::vector<Shares> found;
    for (const DeviceId giver : devices) {
        const double moved = std::min(step, shares[giver]);
        for (const DeviceId taker : devices) {
            if (giver == taker || moved == 0) continue;
            Shares& traded = found.emplace_back(shares);
            traded[giver] -= moved;
            traded[taker] += moved;
        }
        if (devices.size() < 3 || shares[giver] == 1) continue;
        // Between one device and all the rest, which stay in balance with each other.
        for (const double own : {shares[giver] - moved, std::min(1.0, shares[giver] + step)}) {
            Shares& traded = found.emplace_back(shares);
            for (double& share : traded) share *= (1 - own) / (1 - shares[giver]);
            traded[giver] = own;
        }
    }
    for (Shares& traded : found) round_shares(traded);
    return found;
}

/// Time rises in stairs of one wave, whose edges the halving steps can miss: these splits lie on them.
std::vector<Shares> whole_waves(const Shares& shares, const Team& team) {
    std::vector<Shares> found;
    for (const DeviceId device : team.devices) {
        for (const DeviceId other : team.devices) {
            for (int offset = -1; offset <= 1 && other != device; ++offset) {
                Shares traded = shares;
                traded[device] = (std::round(shares[device] / team.waves[device]) + offset) * team.waves[device];
                traded[other] -= traded[device] - shares[device];
                if (traded[device] < 0 || traded[other] < 0) continue;
                round_shares(traded);
                found.push_back(std::move(traded));
            }
        }
    }
    return found;
}

}  // namespace

std::vector<DeviceSet> device_sets(const DeviceSet& all) {
    std::vector<DeviceSet> sets{all};
    if (all.size() > most_devices_for_every_set) {
        for (std::size_t i = 0; i < all.size(); ++i) {
            sets.push_back({all[i]});
            DeviceSet& rest = sets.emplace_back(all);
            rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
        }
        return sets;
    }
    for (std::size_t members = 1; members + 1 < std::size_t{1} << all.size(); ++members) {
        DeviceSet& set = sets.emplace_back();
        for (std::size_t i = 0; i < all.size(); ++i) {
            if ((members >> i & 1U) != 0) set.push_back(all[i]);
        }
    }
    return sets;
}

void round_shares(Shares& shares) {
    constexpr double parts = 1 / finest_share;
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    double so_far = 0;
    double dealt = 0;
    for (double& share : shares) {
        so_far += share;
        const double end = std::round(so_far / sum * parts);
        share = (end - dealt) / parts;
        dealt = end;
    }
}

Team::Team(const Scenario& scenario, const LaunchSet& launches, DeviceSet members) : devices{std::move(members)} {
    double largest_group = 0;
    for (const LaunchRuns& each : launches) {
        const double group = 1 / static_cast<double>(scenario.workload.launches[each.launch].range.groups());
        one_group = std::min(one_group, group);
        largest_group = std::max(largest_group, group);
    }
    for (const Device& device : scenario.platform.devices) waves.add(static_cast<double>(device.cores) * largest_group);
}

double trade_shares(Shares& shares, const Team& team, const ShareRank& rank, ShareSteps steps) {
    double best = rank(shares);
    const auto improves = [&](std::vector<Shares> trials) {
        const double before = best;
        for (Shares& trial : trials) {
            if (const double reached = rank(trial); reached < best) {
                best = reached;
                shares = std::move(trial);
            }
        }
        return best < before - least_gain;
    };
    improves(whole_waves(shares, team));
    // Less than half a work-group seldom moves one.
    for (double step = steps.longest; step >= std::max(steps.shortest, team.one_group / 2);) {
        if (!improves(neighbours(shares, team.devices, step))) step /= 2;
    }
    while (improves(whole_waves(shares, team))) {
    }
    return best;
}

Shares level_shares(WorkForecast& forecast, const LaunchSet& launches, const DeviceSet& devices,
                    const SlowdownAt& slowdown_at) {
    Shares shares(forecast.scenario().platform.devices.size());
    for (const DeviceId device : devices) shares[device] = 1;
    round_shares(shares);
    for (int round = 0; round < levelling_rounds && devices.size() > 1; ++round) {
        const Work work = forecast.of(launches, shares, slowdown_at(shares));
        for (const DeviceId device : devices) {
            if (work.busy_s[device] > 0) shares[device] *= work.time_s / work.busy_s[device];
        }
        round_shares(shares);
    }
    return shares;
}

Shares fastest_shares(WorkForecast& forecast, const LaunchSet& launches, const DeviceSet& devices,
                      const SlowdownAt& slowdown_at) {
    const Team team{forecast.scenario(), launches, devices};
    const ShareRank rank = [&](const Shares& trial) {
        return std::log(forecast.of(launches, trial, slowdown_at(trial)).time_s);
    };
    Shares best = level_shares(forecast, launches, devices, slowdown_at);
    double best_rank = trade_shares(best, team, rank, steps_to_fastest);
    // A second device costs an enqueue, and may starve the first on the bus. So one alone is a valley of its own.
    for (const DeviceId device : devices) {
        Shares alone = all_on(device, forecast.scenario().platform);
        if (rank(alone) >= best_rank) continue;
        best_rank = trade_shares(alone, team, rank, steps_to_fastest);
        best = std::move(alone);
    }
    return best;
}

}  // namespace soctwin
