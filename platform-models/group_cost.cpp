#include "platform-models/group_cost.hpp"

#include "platform-models/cpu/cpu_cost.hpp"
#include "platform-models/gpu/simt_cost.hpp"
#include "platform-models/gpu/tripipe_cost.hpp"
#include "platform-models/memory/cache_model.hpp"

namespace soctwin {

GroupCost group_cost(const Device& device, const Demand& demand, const NdRange& range, const Correction& correction) {
    const auto gpu_cost = device.simt ? simt_cost : tripipe_cost;
    GroupCost cost = device.kind == DeviceKind::cpu ? cpu_cost(device, demand, range) : gpu_cost(device, demand, range);
    // Even an empty kernel takes a cycle, which keeps every rate finite.
    cost.serial_cycles = std::max(cost.serial_cycles, 1.0) * correction.compute;
    cost.memory_pipe_cycles *= correction.compute;
    cost.waiting_cycles *= correction.compute;
    cost.other_pipe_cycles *= correction.compute;
    cost.exposed_misses *= correction.stall;
    cost.fixed_stall *= correction.stall;
    cost.traffic *= correction.traffic;
    cost.switching = demand.switching * correction.activity;
    return cost;
}

void charge_dram(GroupCost& cost, const CacheMisses& misses, const MemoryPath& path, double occupancy) {
    const double scattered_overlap = path.miss_overlap * occupancy;
    cost.exposed_misses = misses.in_order / (path.stream_overlap * occupancy) + misses.scattered / scattered_overlap;
    cost.fixed_stall = misses.page_crossing / scattered_overlap * path.page_walk;
    cost.traffic = misses.traffic;
}

}  // namespace soctwin
