#include "platform-models/compute/thread_cost.hpp"

namespace soctwin {

GroupCost thread_cost(const Cpu& cluster, const CycleDemand& demand) {
    const MemoryPath& path = cluster.memory;
    GroupCost cost;
    cost.memory_pipe_cycles = 1;
    cost.waiting_cycles = 1 - std::min(demand.issuing, 1.0);
    cost.switching = demand.switching;
    set_overlaps(cost, path);
    const double waits = (demand.traffic / path.l2.line) *
                         (demand.scattered / path.miss_overlap + (1 - demand.scattered) / path.stream_overlap);
    double missed = 1;
    for (std::size_t level = 0; level < demand.hit_shares.size(); ++level) {
        // A cache holds what the nearer ones hold, so only the rest comes from it.
        const double served = std::max(missed - (1 - demand.hit_shares[level]), 0.0);
        cost.fixed_stall += served * waits * path.shared[level].latency;
        missed -= served;
    }
    cost.exposed_misses = missed * waits;
    cost.traffic = missed * demand.traffic;
    return cost;
}

}  // namespace soctwin
