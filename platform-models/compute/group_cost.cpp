#include "platform-models/compute/group_cost.hpp"

#include <cmath>

#include "platform-models/compute/cpu_cost.hpp"
#include "platform-models/compute/layer_cost.hpp"
#include "platform-models/compute/simt_cost.hpp"
#include "platform-models/compute/tripipe_cost.hpp"
#include "platform-models/memory/cache_model.hpp"
#include "platform-models/power/power_model.hpp"

namespace soctwin {
namespace {

/// A core works on while its buffers fill and drain, so the bus's time is far from adding to its own.
constexpr double least_transfer_overlap = 3;

GroupCost plain_cost(const Device& device, const Demand& demand, const NdRange& range) {
    if (const auto* cpu = std::get_if<Cpu>(&device.model))
        return cpu_cost(cpu->core, device.cores, cpu->memory, demand, range);
    const Gpu& gpu = std::get<Gpu>(device.model);
    if (const auto* simt = std::get_if<SimtCore>(&gpu.core))
        return simt_cost(*simt, device.cores, gpu.memory, demand, range);
    return tripipe_cost(std::get<TripipeCore>(gpu.core), device.cores, gpu.memory, demand, range);
}

GroupCost weighted_cost(const Device& device, const Demand& demand, const NdRange& range) {
    const OperationCosts& costs = device.processor().operations;
    const double more_flops = demand.double_flops * (costs.double_flop - 1) + demand.divisions * (costs.division - 1) +
                              demand.functions * (costs.function - 1);
    if (more_flops + demand.atomics == 0) return plain_cost(device, demand, range);
    Demand weighted = demand;
    weighted.flops += more_flops;
    weighted.integer_ops += demand.atomics * (costs.atomic - 1);
    return plain_cost(device, weighted, range);
}

}  // namespace

Seconds soft_maximum(Seconds a, Seconds b, double sharpness) {
    const auto [less, more] = std::minmax(a, b);
    if (sharpness == 1 || less == Seconds{}) return a + b;
    const double ratio = less / more;
    // Nearly every device has this sharpness, and a cube root is far cheaper than two powers.
    if (sharpness == 3) return more * std::cbrt(1 + ratio * ratio * ratio);
    return more * std::pow(1 + std::pow(ratio, sharpness), 1 / sharpness);
}

Seconds GroupCost::time(Hertz clock, Seconds latency, Seconds transfer) const {
    const Seconds cycle = 1 / (clock - background);
    const Seconds stalled =
        soft_maximum((serial_cycles + memory_pipe_cycles) * cycle, exposed_misses * latency + fixed_stall, overlap);
    const Seconds carried = transfer_overlap == 0 ? std::max(executing(clock), transfer)
                                                  : soft_maximum(executing(clock), transfer, transfer_overlap);
    return std::max(stalled, carried);
}

void set_overlaps(GroupCost& cost, const MemoryPath& path, double factor) {
    cost.overlap = std::max(path.overlap * factor, 1.0);
    // Where stalls simply add, the bus is a plain cap on the pace.
    if (path.overlap > 1)
        cost.transfer_overlap = std::max(std::max(path.overlap, least_transfer_overlap) * factor, 1.0);
}

GroupCost group_cost(const Device& device, const Demand& demand, const NdRange& range, const Correction& correction) {
    const bool is_kernel = !demand.layer && device.kind() != DeviceKind::npu;
    GroupCost cost;
    if (demand.layer) {
        cost = layer_cost(device, *demand.layer, static_cast<double>(range.groups()));
        cost.overlap = std::max(correction.overlap, 1.0);
    } else if (is_kernel) {
        cost = weighted_cost(device, demand, range);
        set_overlaps(cost, device.processor().memory, correction.overlap);
    }
    // Even an empty kernel takes a cycle, which keeps every rate finite. A large NPU takes less for a layer's part.
    cost.serial_cycles = std::max(cost.serial_cycles, is_kernel ? 1 : 1 / static_cast<double>(range.groups()));
    for (double* cycles : {&cost.serial_cycles, &cost.memory_pipe_cycles, &cost.other_pipe_cycles, &cost.miss_cycles,
                           &cost.waiting_cycles})
        *cycles *= correction.compute;
    // A slower kernel does not make the runtime's call dearer, but a faster run shows that the call is cheaper too.
    const double calls = !is_kernel ? 0
                                    : static_cast<double>(range.group_size()) * device.processor().call_cycles *
                                          std::min(correction.compute, 1.0);
    if (device.kind() == DeviceKind::cpu) {
        // Cycles that the demand does not explain are of unknown kind, so half are taken to issue.
        const double issuing_cycles = cost.serial_cycles + cost.memory_pipe_cycles - cost.waiting_cycles;
        cost.waiting_cycles += (calls + std::max(1 - 1 / correction.compute, 0.0) * issuing_cycles) / 2;
    }
    cost.serial_cycles += calls;
    cost.exposed_misses *= correction.stall;
    cost.fixed_stall *= correction.stall;
    cost.traffic *= correction.traffic;
    cost.written *= correction.traffic;
    cost.switching *= demand.switching * data_factor(device.power, demand.toggle_rate) * correction.activity;
    return cost;
}

void charge_misses(GroupCost& cost, const Demand& demand, const NdRange& range, const MemoryPath& path,
                   const SharedUse& use) {
    const double scattered_overlap = path.miss_overlap * use.occupancy;
    const auto waits_for = [&](const CacheMisses& misses, double table_reads = 0) {
        return misses.in_order / (path.stream_overlap * use.occupancy) +
               (misses.scattered + table_reads) / scattered_overlap;
    };
    CacheMisses misses = estimate_misses(demand, range, path.l2, path.l2.is_private ? use.by_core : use.by_device);
    const double tlb_misses = estimate_tlb_misses(demand, range, path, use.by_core);
    cost.miss_cycles = misses.total() * path.l2_miss_cycles + tlb_misses * path.tlb.miss_cycles;
    cost.memory_pipe_cycles += cost.miss_cycles;
    cost.fixed_stall = misses.page_crossing / scattered_overlap * path.page_walk;
    for (const SharedCache& shared : path.shared) {
        const CacheMisses beyond = estimate_misses(demand, range, shared.cache, use.by_device);
        if (beyond.traffic >= misses.traffic) continue;
        cost.fixed_stall += std::max(waits_for(misses) - waits_for(beyond), 0.0) * shared.latency;
        misses = beyond;
    }
    const double table_reads = tlb_misses * path.tlb.miss_reads;
    cost.exposed_misses = waits_for(misses, table_reads);
    cost.traffic = misses.traffic + table_reads * path.l2.line;
    cost.written = misses.written;
}

}  // namespace soctwin
