#include "platform-models/compute/tripipe_cost.hpp"

#include <cmath>

#include "platform-models/memory/cache_model.hpp"

namespace soctwin {
namespace {

constexpr Bytes pipe_width{16};

/// Threads that share lines stay in step, since the first one's miss lets the others catch up. A thread that waits for
/// a page of its own at every pass has no such tie, nor have threads whose work differs.
double drift_of(const Demand& demand, const NdRange& range, double tlb_misses) {
    if (!demand.cost_profile.empty()) return 1;
    double passes = 1;
    for (const Access& access : demand.accesses) passes = std::max(passes, demand.passes(access));
    return std::min(1.0, tlb_misses / (passes * static_cast<double>(range.group_size())));
}

}  // namespace

double resident_groups(const TripipeCore& core, const NdRange& range) {
    return std::min(std::floor(core.threads / static_cast<double>(range.group_size())), core.groups);
}

GroupCost tripipe_cost(const TripipeCore& core, std::size_t core_count, const MemoryPath& path, const Demand& demand,
                       const NdRange& range) {
    const auto items = static_cast<double>(range.group_size());
    const auto cores = static_cast<double>(core_count);

    const double groups_per_core = std::ceil(static_cast<double>(range.groups()) / cores);
    const double resident = std::max(1.0, std::min(resident_groups(core, range), groups_per_core));
    const double occupancy = std::min(1.0, resident * items / core.threads_to_fill.value_or(core.threads));
    const double filled = core.threads_to_fill ? occupancy : 1;
    const double misses_in_step = estimate_tlb_misses(demand, range, path, {resident, 1, path.page});
    const CacheUse by_core{resident, 1, path.page, drift_of(demand, range, misses_in_step)};
    const CacheMisses l1 = estimate_misses(demand, range, path.l1, by_core);

    const double flop_rate = std::min(core.scalar_flops_per_cycle * demand.vector_width, core.vector_flops_per_cycle);
    const double words =
        demand.flops / flop_rate + demand.integer_instructions(pipe_width) / core.scalar_flops_per_cycle;

    GroupCost cost;
    cost.serial_cycles = core.task_cycles + items * core.thread_cycles;
    // A miss does not stall the load/store pipe; the instruction is issued again.
    // There is no memory set apart as local.
    cost.memory_pipe_cycles =
        items / filled * (demand.memory_instructions(pipe_width, path.store_cost) + demand.local_accesses) +
        l1.total() * path.l1_miss_cycles;
    cost.other_pipe_cycles = items / filled * std::max(words / core.arithmetic_pipes, demand.texture_reads);
    charge_misses(cost, demand, range, path, {by_core, {resident * cores, 1, path.page, by_core.drift}, occupancy});
    // As on a CPU, half of the misses' cycles are taken to switch.
    cost.waiting_cycles = std::clamp(cost.memory_pipe_cycles - cost.other_pipe_cycles, 0.0, cost.miss_cycles) / 2;
    return cost;
}

}  // namespace soctwin
