#pragma once

#include <vector>

#include "platform-models/compute/group_cost.hpp"
#include "platform-models/memory/arbiter.hpp"

namespace soctwin {

/// What a device is running.
struct BusLoad {
    /// Null while it is idle.
    const GroupCost* cost = nullptr;
    Hertz clock;
    double busy_cores = 0;
};

/// Finds how fast each device works when they share one DRAM.
class DramModel {
public:
    /// It starts at its top clock.
    DramModel(const Dram& dram, Hertz top_clock, const std::vector<BusMaster>& masters);

    std::size_t masters() const { return rates_.size(); }
    void set_clock(Hertz clock);
    BytesPerSecond capacity() const { return capacity_; }
    /// `utilization` is the share of the capacity that other masters put in a master's queue. Its own
    /// traffic is left out, since a device's overlap is measured with that traffic present.
    Seconds latency(double utilization) const;

    /// Work-groups per second and busy core, for each master. Valid until the next call.
    const std::vector<Hertz>& share(const std::vector<BusLoad>& loads);
    /// The same for one that has the bus to itself.
    Hertz alone(const BusLoad& load) const;
    /// All the traffic of the last `share`.
    BytesPerSecond traffic() const { return traffic_; }

private:
    /// A load's rate behind that much traffic of the others, before any limit on bandwidth.
    Hertz pace_behind(const BusLoad& load, double others) const;
    /// Solves for one master after another until none moves the others.
    void settle_latencies(const std::vector<BusLoad>& loads);

    Dram dram_;
    Hertz top_clock_;
    Arbiter arbiter_;
    BytesPerSecond capacity_;
    Seconds unloaded_latency_;
    /// Per master, the share of the capacity that the others put in its queue.
    std::vector<double> ahead_;
    std::vector<BytesPerSecond> granted_;
    std::vector<Hertz> rates_;
    BytesPerSecond traffic_;
};

}  // namespace soctwin
