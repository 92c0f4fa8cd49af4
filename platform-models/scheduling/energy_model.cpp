#include "platform-models/scheduling/energy_model.hpp"

#include "platform-models/description/cpu_cores.hpp"
#include "platform-models/power/power_model.hpp"

namespace soctwin {
namespace {

constexpr double energy_rounding = 1e-9;

Clamp clamp_with(const CoreOutlook& core, const WakingThread& thread) {
    if (!core.clamp) return thread.clamp;
    return {std::max(core.clamp->least, thread.clamp.least), std::max(core.clamp->most, thread.clamp.most)};
}

struct Candidate {
    CoreId core;
    Fit fit = Fit::none;
    double spare = 0;

    bool is_roomier_than(const Candidate& other) const {
        return std::pair{fit, spare} > std::pair{other.fit, other.spare};
    }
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

void EnergyModel::add(Domain& domain, const CoreOutlook& core) const {
    domain.cluster = core.cluster;
    domain.capacity = core.capacity;
    domain.busy += core.utilization;
    domain.room += core.capacity.allowed;
    domain.wanted = std::max(domain.wanted, wanted_capacity(core.utilization, core.clamp.value_or(Clamp{}), headroom_));
}

EnergyModel::Domain EnergyModel::with_thread(Domain domain, const CoreOutlook& target,
                                             const WakingThread& thread) const {
    domain.busy += thread.utilization;
    domain.wanted = std::max(
        domain.wanted, wanted_capacity(target.utilization + thread.utilization, clamp_with(target, thread), headroom_));
    return domain;
}

Watts EnergyModel::power_of(const Domain& domain) const {
    const double wanted = std::min(domain.capacity.is_held ? 1 : domain.wanted, domain.capacity.allowed);
    const std::vector<PerformanceState>& states = states_[domain.cluster];
    const PerformanceState& state = *std::find_if(states.begin(), states.end() - 1, [&](const PerformanceState& each) {
        return each.capacity >= wanted - energy_rounding;
    });
    return state.power * (std::min(domain.busy, domain.room) / state.capacity);
}

Watts EnergyModel::power(const PerCore<CoreOutlook>& cores, DeviceId cluster, const WakingThread& thread,
                         CoreId target) const {
    Domain domain;
    for (const CoreOutlook& core : cores) {
        if (core.cluster == cluster) add(domain, core);
    }
    return power_of(cores[target].cluster == cluster ? with_thread(domain, cores[target], thread) : domain);
}

CoreId EnergyModel::most_efficient_core(const PerCore<CoreOutlook>& cores, const WakingThread& thread) const {
    CoreId best = thread.last_core;
    std::pair best_rank{Fit::none, HUGE_VAL};
    // A thread that a clamp wants faster than any core takes the largest. Otherwise the added power decides.
    const auto consider = [&](const Candidate& candidate, const Domain& domain) {
        if (candidate.fit == Fit::none) return;
        const double gain =
            candidate.fit != Fit::whole
                ? domain.capacity.allowed
                : (power_of(domain) - power_of(with_thread(domain, cores[candidate.core], thread))).value();
        // It moves only to gain.
        const std::pair rank{candidate.fit, gain + (candidate.core == thread.last_core ? energy_rounding : 0)};
        if (rank <= best_rank) return;
        best = candidate.core;
        best_rank = rank;
    };
    for (std::size_t next = 0; next < cores.size();) {
        Domain domain;
        Candidate staying;
        Candidate roomiest;
        for (const DeviceId cluster = cores[CoreId{next}].cluster;
             next < cores.size() && cores[CoreId{next}].cluster == cluster; ++next) {
            add(domain, cores[CoreId{next}]);
            const Candidate candidate = candidate_at(cores, CoreId{next}, thread);
            if (candidate.core == thread.last_core) {
                staying = candidate;
            } else if (candidate.is_roomier_than(roomiest)) {
                roomiest = candidate;
            }
        }
        consider(staying, domain);
        if (roomiest.is_roomier_than(staying)) consider(roomiest, domain);
    }
    return best;
}

}  // namespace soctwin
