#include "platform-models/compute/group_cost.hpp"

#include "platform-models/compute/cpu_cost.hpp"
#include "platform-models/compute/simt_cost.hpp"
#include "platform-models/compute/tripipe_cost.hpp"
#include "platform-models/memory/cache_model.hpp"
#include "platform-models/power/power_model.hpp"

namespace soctwin {
namespace {

GroupCost plain_cost(const Device& device, const Demand& demand, const NdRange& range, bool is_in_step) {
    if (const auto* cpu = std::get_if<Cpu>(&device.model))
        return cpu_cost(cpu->core, device.cores, cpu->memory, demand, range);
    const Gpu& gpu = std::get<Gpu>(device.model);
    if (const auto* simt = std::get_if<SimtCore>(&gpu.core))
        return simt_cost(*simt, device.cores, gpu.memory, demand, range);
    return tripipe_cost(std::get<TripipeCore>(gpu.core), device.cores, gpu.memory, demand, range, is_in_step);
}

GroupCost weighted_cost(const Device& device, const Demand& demand, const NdRange& range, bool is_in_step = false) {
    const OperationCosts& costs = device.processor().operations;
    const double more_flops = demand.double_flops * (costs.double_flop - 1) + demand.divisions * (costs.division - 1) +
                              demand.functions * (costs.function - 1);
    if (more_flops + demand.atomics == 0) return plain_cost(device, demand, range, is_in_step);
    Demand weighted = demand;
    weighted.flops += more_flops;
    weighted.integer_ops += demand.atomics * (costs.atomic - 1);
    return plain_cost(device, weighted, range, is_in_step);
}

/// Through the loops of the busiest reference. A compiler unrolls the short ones.
double loop_passes(const Demand& demand) {
    constexpr double shortest_kept_loop = 8;
    double most = 0;
    for (const Access& access : demand.accesses) {
        double passes = 1;
        for (std::size_t depth = 0; depth < access.loop_stride.size(); ++depth) {
            if (demand.trips(access, depth) >= shortest_kept_loop) passes *= demand.trips(access, depth);
        }
        most = std::max(most, (passes - 1) * std::min(1.0, std::max(access.loads, access.stores)));
    }
    return most;
}

GroupCost uncorrected_cost(Device device, const Demand& demand, const NdRange& range) {
    const Uncorrected& typical = device.processor().uncorrected;
    MemoryPath& path = device.processor().memory;
    path.page_walk = typical.page_walk.value_or(path.page_walk);
    // Uneven work lets a GPU's threads drift apart.
    GroupCost cost = weighted_cost(device, demand, range, typical.page_walk && demand.cost_profile.empty());
    const double cycles =
        static_cast<double>(range.group_size()) * (typical.item_cycles + loop_passes(demand) * typical.loop_cycles);
    cost.serial_cycles += cycles;
    // They are of unknown kind, so on a CPU half are taken to issue.
    if (device.kind() == DeviceKind::cpu) cost.waiting_cycles += cycles / 2;
    return cost;
}

}  // namespace

GroupCost group_cost(const Device& device, const Demand& demand, const NdRange& range, const Correction& correction) {
    GroupCost cost =
        correction.is_missing ? uncorrected_cost(device, demand, range) : weighted_cost(device, demand, range);
    // Even an empty kernel takes a cycle, which keeps every rate finite.
    cost.serial_cycles = std::max(cost.serial_cycles, 1.0) * correction.compute;
    cost.memory_pipe_cycles *= correction.compute;
    cost.waiting_cycles *= correction.compute;
    if (device.kind() == DeviceKind::cpu && correction.compute > 1) {
        // Cycles that the demand does not explain are of unknown kind, so half are taken to issue.
        const double issuing_cycles = cost.serial_cycles + cost.memory_pipe_cycles - cost.waiting_cycles;
        cost.waiting_cycles += 0.5 * (1 - 1 / correction.compute) * issuing_cycles;
    }
    cost.other_pipe_cycles *= correction.compute;
    cost.exposed_misses *= correction.stall;
    cost.fixed_stall *= correction.stall;
    cost.traffic *= correction.traffic;
    cost.switching = demand.switching * data_factor(device.power, demand.toggle_rate) * correction.activity;
    return cost;
}

void charge_dram(GroupCost& cost, const CacheMisses& misses, const MemoryPath& path, double occupancy) {
    const double scattered_overlap = path.miss_overlap * occupancy;
    cost.exposed_misses = misses.in_order / (path.stream_overlap * occupancy) + misses.scattered / scattered_overlap;
    cost.fixed_stall = misses.page_crossing / scattered_overlap * path.page_walk;
    cost.traffic = misses.traffic;
}

}  // namespace soctwin
