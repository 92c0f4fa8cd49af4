#pragma once

#include "platform-models/compute/group_cost.hpp"

namespace soctwin {

/// What a thread does in one cycle of its own work.
struct CycleDemand {
    /// Its instructions, as a share of what the core does at its own rate.
    double issuing = 1;
    /// What passes the cluster's own caches, and the share of it that no prefetcher foresees.
    Bytes traffic = {};
    double scattered = 0;
    double switching = 1;
    /// For each of the cluster's shared caches, the share of that traffic that it holds. Empty if none holds any.
    std::vector<double> hit_shares = {};
};

/// The cost of that cycle on a core of the cluster.
GroupCost thread_cost(const Cpu& cluster, const CycleDemand& demand);

}  // namespace soctwin
