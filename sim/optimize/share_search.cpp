#include "sim/optimize/share_search.hpp"

namespace soctwin {
namespace {

constexpr int levelling_rounds = 5;
constexpr double finest_share = 1e-4;
/// In rank. Chasing less would crawl along ridges.
constexpr double least_gain = 2e-5;

std::vector<Shares*> splits_of(Setting& setting) {
    std::vector<Shares*> splits;
    for (auto& entry : setting.kernel_shares) splits.push_back(&entry.second);
    if (splits.empty()) splits.push_back(&setting.shares);
    return splits;
}

/// The splits that lie one step from `shares`.
std::vector<Shares> neighbours(const Shares& shares, const std::vector<DeviceId>& devices, double step) {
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

Team::Team(const Scenario& scenario, std::vector<DeviceId> members) : devices{std::move(members)} {
    std::uint64_t fewest = UINT64_MAX;
    for (const Launch& launch : scenario.workload.launches) fewest = std::min(fewest, launch.range.groups());
    for (const Device& device : scenario.platform.devices) {
        waves.add(static_cast<double>(device.cores) / static_cast<double>(fewest));
    }
}

double trade_shares(Setting& setting, const Team& team, const Ranking& rank, double longest, double shortest) {
    double best = rank(setting);
    const auto improves = [&](Shares& shares, std::vector<Shares> trials) {
        const double before = best;
        Shares chosen = shares;
        for (Shares& trial : trials) {
            shares = std::move(trial);
            if (const double reached = rank(setting); reached < best) {
                best = reached;
                chosen = shares;
            }
        }
        shares = std::move(chosen);
        return best < before - least_gain;
    };
    for (Shares* shares : splits_of(setting)) {
        improves(*shares, whole_waves(*shares, team));
        for (double step = longest; step >= shortest;) {
            if (!improves(*shares, neighbours(*shares, team.devices, step))) step /= 2;
        }
        while (improves(*shares, whole_waves(*shares, team))) {
        }
    }
    return best;
}

double plan_shares(Setting& setting, const Team& team, Forecast& forecast, const Goal& goal,
                   const ForecastError& error) {
    const std::vector<DeviceId>& devices = team.devices;
    const Ranking rank = [&](const Setting& trial) { return goal.rank(forecast.of(trial, error).score); };
    if (!setting.kernel_shares.empty()) return trade_shares(setting, team, rank, 0.5, finest_share);
    // Equal busy times are the fastest split of one kernel, and a good start for any goal.
    std::fill(setting.shares.begin(), setting.shares.end(), 0.0);
    for (const DeviceId device : devices) setting.shares[device] = 1;
    for (int round = 0; round < levelling_rounds && devices.size() > 1; ++round) {
        round_shares(setting.shares);
        const Forecast::Figures figures = forecast.of(setting, error);
        for (const DeviceId device : devices) {
            if (figures.busy_s[device] > 0) setting.shares[device] *= figures.score.time_s / figures.busy_s[device];
        }
    }
    round_shares(setting.shares);
    return trade_shares(setting, team, rank, goal.has_limits() ? 0.25 : 0.0625, finest_share);
}

}  // namespace soctwin
