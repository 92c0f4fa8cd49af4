#pragma once

#include "platform-models/description/platform.hpp"
#include "platform-models/scheduling/capacity.hpp"

namespace soctwin {

/// What one busy core does and draws at one operating point.
struct PerformanceState {
    double capacity = 0;
    Watts power;
};

/// A core as a waking thread finds it.
struct CoreOutlook {
    DeviceId cluster;
    Capacities capacity;
    /// Without the waking thread.
    double utilization = 0;
    /// Of its runnable threads; absent if it has none.
    std::optional<Clamp> clamp = {};
    bool is_allowed = true;
};

struct WakingThread {
    double utilization = 0;
    CoreId last_core;
    Clamp clamp = {};
};

/// Linux's energy model, and its `find_energy_efficient_cpu`. A cluster's cores are consecutive.
class EnergyModel {
public:
    /// By cluster, the slowest state first. `headroom` is what the governor adds to a utilization.
    explicit EnergyModel(PerDevice<std::vector<PerformanceState>> states, double headroom = capacity_headroom)
        : states_{std::move(states)}, headroom_{headroom} {}
    /// As Linux builds it from a device tree: switching alone, with no leakage and no idle states.
    explicit EnergyModel(const Platform& platform);

    /// What a cluster would draw, with the thread on `target`, which may be another's core.
    Watts power(const PerCore<CoreOutlook>& cores, DeviceId cluster, const WakingThread& thread, CoreId target) const;

    /// Of its last core and each cluster's core with the most to spare, the one that it fits at the least power.
    CoreId most_efficient_core(const PerCore<CoreOutlook>& cores, const WakingThread& thread) const;

private:
    /// One cluster's cores, summed.
    struct Domain {
        DeviceId cluster;
        Capacities capacity;
        double busy = 0;
        double room = 0;
        /// The capacity that its governor would ask for.
        double wanted = 0;
    };

    void add(Domain& domain, const CoreOutlook& core) const;
    Domain with_thread(Domain domain, const CoreOutlook& target, const WakingThread& thread) const;
    Watts power_of(const Domain& domain) const;

    PerDevice<std::vector<PerformanceState>> states_;
    double headroom_ = capacity_headroom;
};

}  // namespace soctwin
