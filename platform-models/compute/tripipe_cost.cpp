#include "platform-models/compute/tripipe_cost.hpp"

#include <cmath>

#include "platform-models/memory/cache_model.hpp"

namespace soctwin {

double resident_groups(const TripipeCore& core, const NdRange& range) {
    return std::min(std::floor(core.threads / static_cast<double>(range.group_size())), core.groups);
}

GroupCost tripipe_cost(const TripipeCore& core, std::size_t core_count, const MemoryPath& path, const Demand& demand,
                       const NdRange& range, bool is_in_step) {
    const auto items = static_cast<double>(range.group_size());
    const auto cores = static_cast<double>(core_count);

    const double groups_per_core = std::ceil(static_cast<double>(range.groups()) / cores);
    const double resident = std::max(1.0, std::min(resident_groups(core, range), groups_per_core));
    const double occupancy = std::min(1.0, resident * items / core.threads);
    const CacheMisses l1 = estimate_misses(demand, range, path.l1, {resident, 1, path.page});
    const CacheMisses l2 = estimate_misses(demand, range, path.l2, {resident * cores, 1, path.page, is_in_step});

    const double flop_rate = std::min(core.scalar_flops_per_cycle * demand.vector_width, core.vector_flops_per_cycle);
    const double words = demand.flops / flop_rate + demand.integer_ops / core.scalar_flops_per_cycle;

    GroupCost cost;
    cost.serial_cycles = core.task_cycles + items * core.thread_cycles;
    // A miss does not stall the load/store pipe; the instruction is issued again.
    // There is no memory set apart as local.
    cost.memory_pipe_cycles =
        items * (demand.loads() + demand.stores() + demand.local_accesses) + l1.total() * path.l1_miss_cycles;
    cost.other_pipe_cycles = items * std::max(words / core.arithmetic_pipes, demand.texture_reads);
    charge_dram(cost, l2, path, occupancy);
    return cost;
}

}  // namespace soctwin
