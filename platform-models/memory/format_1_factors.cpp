#include "platform-models/memory/format_1_factors.hpp"

#include "platform-models/memory/cache_model.hpp"

namespace soctwin {
namespace {

/// A time is all but proportional to the factors, so rescaling them settles in this many rounds.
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

Seconds time_in_format_1(const Correction& factors, const Device& device, Hertz clock, const DramModel& memory,
                         Demand demand, const NdRange& range) {
    // Threads did not drift apart, and arrays that are walked side by side did not conflict.
    demand.cost_profile.clear();
    GroupCost cost = group_cost(device, demand, range, factors);
    if (const MemoryPath& path = device.processor().memory; device.kind() == DeviceKind::cpu) {
        cost.memory_pipe_cycles -=
            factors.compute * path.l1_miss_cycles * estimate_stream_conflicts(demand, range, path.l1, path.page);
    }
    return cost.time(clock, memory.latency(0), static_cast<double>(device.cores) * cost.traffic / memory.capacity());
}

}  // namespace

Correction migrate_format_1(Correction factors, const Device& device, Hertz clock, const DramModel& memory,
                            const Demand& demand, const NdRange& range) {
    const Seconds wanted = time_in_format_1(factors, as_in_format_1(device), clock, memory, demand, range);
    for (int round = 0; round < rounds; ++round) {
        const GroupCost cost = group_cost(device, demand, range, factors);
        const double scale = wanted * memory.alone({&cost, clock, static_cast<double>(device.cores)});
        for (double* factor : {&factors.compute, &factors.stall, &factors.traffic}) *factor *= scale;
    }
    return factors;
}

}  // namespace soctwin
