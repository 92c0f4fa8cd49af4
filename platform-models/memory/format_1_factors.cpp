#include "platform-models/memory/format_1_factors.hpp"

#include "platform-models/memory/cache_model.hpp"

namespace soctwin {
namespace {

/// Rescaling the stalls settles in this many rounds.
constexpr int rounds = 12;

/// With the values that it had, and without the costs that the factors then stood in for.
Device as_in_format_1(Device device) {
    ProcessorModel& processor = device.processor();
    const Format1Timing& earlier = processor.format_1;
    MemoryPath& path = processor.memory;
    path.l1_miss_cycles = earlier.l1_miss_cycles.value_or(path.l1_miss_cycles);
    path.miss_overlap = earlier.miss_overlap.value_or(path.miss_overlap);
    path.stream_overlap = earlier.stream_overlap.value_or(path.stream_overlap);
    path.page_walk = earlier.page_walk.value_or(path.page_walk);
    path.tlb = {};
    path.l2_miss_cycles = processor.call_cycles = 0;
    path.store_cost = path.overlap = 1;
    if (auto* cpu = std::get_if<Cpu>(&device.model)) {
        cpu->core.instructions_per_cycle = earlier.instructions_per_cycle.value_or(cpu->core.instructions_per_cycle);
    } else if (auto* core = std::get_if<TripipeCore>(&std::get<Gpu>(device.model).core)) {
        core->groups = earlier.groups.value_or(core->groups);
        core->threads_to_fill.reset();
    }
    return device;
}

}  // namespace

GroupCost cost_in_format_1(const Device& device, Demand demand, const NdRange& range, const Correction& factors,
                           const DramModel& memory, Hertz top_clock) {
    // Threads did not drift apart, and arrays that are walked side by side did not conflict.
    demand.cost_profile.clear();
    const Device earlier = as_in_format_1(device);
    GroupCost cost = group_cost(earlier, demand, range, factors);
    if (device.kind() == DeviceKind::cpu) {
        const MemoryPath& path = earlier.processor().memory;
        const double conflict_cycles =
            factors.compute * path.l1_miss_cycles * estimate_stream_conflicts(demand, range, path.l1, path.page);
        cost.memory_pipe_cycles -= conflict_cycles;
        cost.waiting_cycles -= conflict_cycles / 2;
    }
    // A core did not queue behind the others of its device, so its stalls already hold that wait.
    const auto cores = static_cast<double>(device.cores);
    const Seconds wanted = cost.time(top_clock, memory.latency(0), cores * cost.traffic / memory.capacity());
    for (int round = 0; round < rounds; ++round)
        cost.exposed_misses *= wanted * memory.alone({&cost, top_clock, cores});
    return cost;
}

}  // namespace soctwin
