#include "platform-models/scheduling/energy_model.hpp"

#include "platform-models/description/cpu_cores.hpp"
#include "platform-models/power/power_model.hpp"

namespace soctwin {
namespace {

constexpr double rounding = 1e-9;

Clamp clamp_with(const CoreOutlook& core, const WakingThread& thread) {
    if (!core.clamp) return thread.clamp;
    return {std::max(core.clamp->least, thread.clamp.least), std::max(core.clamp->most, thread.clamp.most)};
}

struct Candidate {
    CoreId core;
    Fit fit = Fit::none;
    double spare = 0;
};

Candidate candidate_at(const PerCore<CoreOutlook>& cores, CoreId id, const WakingThread& thread) {
    const CoreOutlook& core = cores[id];
    if (!core.is_allowed) return {id};
    const double utilization = std::min(core.utilization + thread.utilization, core.capacity.full);
    return {id, fit_of(utilization, clamp_with(core, thread), core.capacity),
            std::max(0.0, core.capacity.allowed - utilization)};
}

}  // namespace

EnergyModel::EnergyModel(const Platform& platform) : states_(platform.devices.size()) {
    for (const DeviceId id : cpu_clusters(platform)) {
        const std::vector<OperatingPoint>& points = platform.clock_of(id).points;
        for (const OperatingPoint& point : points) {
            states_[id].push_back({full_capacity(platform, id) * (point.frequency / points.back().frequency),
                                   dynamic_power(platform.devices[id].power, point, 1)});
        }
    }
}

Watts EnergyModel::power(const PerCore<CoreOutlook>& cores, DeviceId cluster, const WakingThread& thread,
                         std::optional<CoreId> target) const {
    double busy = 0;
    double room = 0;
    double wanted = 0;
    for (const CoreId id : cores.ids()) {
        const CoreOutlook& core = cores[id];
        if (core.cluster != cluster) continue;
        const double utilization = core.utilization + (id == target ? thread.utilization : 0);
        const Clamp clamp = id == target ? clamp_with(core, thread) : core.clamp.value_or(Clamp{});
        const double asked = core.capacity.is_held ? 1 : wanted_capacity(utilization, clamp, headroom_);
        wanted = std::max(wanted, std::min(asked, core.capacity.allowed));
        busy += utilization;
        room += core.capacity.allowed;
    }
    const std::vector<PerformanceState>& states = states_[cluster];
    const PerformanceState& state = *std::find_if(states.begin(), states.end() - 1, [&](const PerformanceState& each) {
        return each.capacity >= wanted - rounding;
    });
    return state.power * (std::min(busy, room) / state.capacity);
}

CoreId EnergyModel::most_efficient_core(const PerCore<CoreOutlook>& cores, const WakingThread& thread) const {
    // A thread that a clamp wants faster than any core takes the largest. Otherwise the added power decides.
    const auto rank_of = [&](const Candidate& candidate) {
        const CoreOutlook& core = cores[candidate.core];
        if (candidate.fit != Fit::whole) return std::pair{candidate.fit, core.capacity.allowed};
        const Watts added =
            power(cores, core.cluster, thread, candidate.core) - power(cores, core.cluster, thread, std::nullopt);
        return std::pair{candidate.fit, -added.value()};
    };
    const Candidate staying = candidate_at(cores, thread.last_core, thread);
    CoreId best = staying.core;
    std::pair best_rank = rank_of(staying);
    Candidate roomiest;
    for (const CoreId id : cores.ids()) {
        const Candidate candidate = id == staying.core ? staying : candidate_at(cores, id, thread);
        if (std::tuple{candidate.fit, candidate.spare, id == staying.core} >
            std::tuple{roomiest.fit, roomiest.spare, roomiest.core == staying.core})
            roomiest = candidate;
        const CoreId next{id.index() + 1};
        if (next.index() < cores.size() && cores[next].cluster == cores[id].cluster) continue;
        if (roomiest.fit != Fit::none && roomiest.core != staying.core) {
            const std::pair rank = rank_of(roomiest);
            if (rank > std::pair{best_rank.first, best_rank.second + rounding}) {
                best = roomiest.core;
                best_rank = rank;
            }
        }
        roomiest = {};
    }
    return best;
}

}  // namespace soctwin
