#include "platform-models/compute/cpu_cost.hpp"

#include "platform-models/memory/cache_model.hpp"

namespace soctwin {

GroupCost cpu_cost(const CpuCore& core, std::size_t core_count, const MemoryPath& path, const Demand& demand,
                   const NdRange& range) {
    const double other_accesses = demand.texture_reads + demand.local_accesses;
    const double lanes = std::min(demand.vector_width, core.vector_register / Bytes{sizeof(float)});
    const double instructions = demand.flops / lanes + demand.integer_instructions(core.vector_register) +
                                demand.memory_instructions(core.vector_register) + other_accesses;
    const double memory_ops = demand.memory_instructions(core.vector_register, path.store_cost) + other_accesses;
    const double flop_rate = std::min(core.scalar_flops_per_cycle * demand.vector_width, core.vector_flops_per_cycle);
    const double item_cycles = std::max(
        {instructions / core.instructions_per_cycle, demand.flops / flop_rate, memory_ops / core.memory_ops_per_cycle});

    const auto sharers = static_cast<double>(std::min<std::uint64_t>(core_count, range.groups()));
    const CacheMisses l1 = estimate_misses(demand, range, path.l1, {0, 1, path.page});

    const auto items = static_cast<double>(range.group_size());
    GroupCost cost;
    cost.serial_cycles = core.group_cycles + items * (core.item_cycles + demand.barriers * core.barrier_cycles);
    const double l1_misses = l1.total() + estimate_stream_conflicts(demand, range, path.l1, path.page);
    cost.memory_pipe_cycles = items * item_cycles + l1_misses * path.l1_miss_cycles;
    charge_misses(cost, demand, range, path, {{0, 1, path.page}, {0, sharers, path.page}});
    // The core waits, but the L2 switches in its place, so half of the misses' cycles are taken to issue.
    cost.waiting_cycles = (cost.memory_pipe_cycles - items * item_cycles) / 2;
    return cost;
}

}  // namespace soctwin
