#include "platform-models/compute/simt_cost.hpp"

#include <cmath>

#include "platform-models/memory/cache_model.hpp"

namespace soctwin {
namespace {

double wavefronts_per_group(const SimtCore& core, const NdRange& range) {
    return std::ceil(static_cast<double>(range.group_size()) / core.wavefront);
}

/// Cycles that the cache spends on one wavefront. It serves one line a cycle, so lanes that stride apart take turns.
double cache_cycles(const SimtCore& core, const Demand& demand, const NdRange& range, const MemoryPath& path) {
    const Bytes line = path.l1.line;
    const double lanes = std::min(core.wavefront, static_cast<double>(range.group_size()));
    const double across = std::min(lanes, static_cast<double>(range.local[0]));
    double cycles = demand.texture_reads * core.wavefront / core.memory_lanes;
    for (const Access& access : demand.accesses) {
        const auto lines_of = [&](double items, double stride) {
            return std::clamp(items * std::abs(stride) * (access.element / line), 1.0, items);
        };
        const double lines = lines_of(across, access.item_stride[0]) * lines_of(lanes / across, access.item_stride[1]);
        cycles += (access.loads + path.store_cost * access.stores) * demand.passes(access) *
                  std::max(core.wavefront / core.memory_lanes, lines);
    }
    return cycles;
}

}  // namespace

double resident_groups(const SimtCore& core, const Demand& demand, const NdRange& range) {
    double groups = std::min(core.groups, std::floor(core.wavefronts / wavefronts_per_group(core, range)));
    if (demand.local_memory > Bytes{}) groups = std::min(groups, std::floor(core.local_memory / demand.local_memory));
    return std::max(groups, 1.0);
}

GroupCost simt_cost(const SimtCore& core, std::size_t core_count, const MemoryPath& path, const Demand& demand,
                    const NdRange& range) {
    const auto units = static_cast<double>(core_count);
    const double wavefronts = wavefronts_per_group(core, range);
    const double resident =
        std::min(resident_groups(core, demand, range), std::ceil(static_cast<double>(range.groups()) / units));
    const double filled = std::min(1.0, resident * wavefronts / core.wavefronts_to_fill);
    const CacheMisses l1 = estimate_misses(demand, range, path.l1, {resident, 1, path.page});

    // Each lane is scalar, so vector types gain nothing.
    const double arithmetic =
        (demand.flops / core.flops_per_lane + demand.integer_instructions(Bytes{4})) / core.lanes / filled;
    GroupCost cost;
    cost.serial_cycles = core.task_cycles + wavefronts * demand.barriers * core.barrier_cycles;
    cost.memory_pipe_cycles = wavefronts * cache_cycles(core, demand, range, path) + l1.total() * path.l1_miss_cycles;
    cost.other_pipe_cycles =
        wavefronts * core.wavefront * std::max(arithmetic, demand.local_accesses / core.local_lanes);
    charge_misses(cost, demand, range, path,
                  {{resident, 1, path.page},
                   {resident * units, 1, path.page},
                   std::min(1.0, resident * wavefronts / core.wavefronts)});
    return cost;
}

}  // namespace soctwin
