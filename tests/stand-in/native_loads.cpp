// In place of hw-bridge/campaign/native_loads.cpp.

#include "hw-bridge/campaign/native_loads.hpp"

#include "platform-models/power/power_model.hpp"
#include "tests/stand-in/scheduler.hpp"

namespace soctwin::bridge {
namespace {

stand_in::HiddenTwin::Unit& own_core() { return stand_in::twin().core(stand_in::own_cpus().at(0)); }

/// A step of `groups` times `cost`, which counts as `amount`.
NativeStep step_of(const GroupCost& cost, double groups, double amount) {
    return [=] {
        stand_in::run_on(own_core(), Job::on_one_core(cost, groups));
        return amount;
    };
}

NativeStep arithmetic(double random_bits, std::size_t /*cores*/) {
    constexpr double flops = 1e8;
    const Device& cluster = own_core().whole;
    GroupCost cost;
    cost.serial_cycles = flops / std::get<Cpu>(cluster.model).core.vector_flops_per_cycle;
    cost.switching = data_factor(cluster.power, random_bits / 2 / 32);
    return step_of(cost, 1, flops);
}

NativeStep triad(double /*floats*/, std::size_t /*cores*/) {
    constexpr double vectors = 65536;
    constexpr double groups = 8;
    Demand demand;
    demand.flops = 8 * vectors;
    demand.integer_ops = vectors;
    demand.vector_width = 4;
    demand.loops = {vectors};
    const Access read{1, 0, Bytes{16}, {vectors, 0, 0}, {1}};
    demand.accesses = {read, read, {0, 1, read.element, read.item_stride, read.loop_stride}};
    return step_of(group_cost(own_core().whole, demand, {1, {1024, 1, 1}, {1, 1, 1}}), groups,
                   groups * vectors * 3 * read.element.value());
}

NativeStep chase(double bytes, std::size_t /*cores*/) {
    constexpr double loads = 100'000;
    constexpr double hit_cycles = 4;
    const MemoryPath& path = own_core().whole.processor().memory;
    GroupCost cost;
    cost.serial_cycles = hit_cycles;
    if (Bytes{bytes} > path.l2.size) {
        cost.exposed_misses = 1;
        cost.traffic = path.l2.line;
    } else if (Bytes{bytes} > path.l1.size) {
        cost.serial_cycles += path.l1_miss_cycles * path.miss_overlap;
    }
    cost.waiting_cycles = cost.serial_cycles - 1;
    return step_of(cost, loads, loads);
}

}  // namespace

const std::vector<NativeLoad>& native_loads() {
    static const std::vector<NativeLoad> loads{
        {"arithmetic", "random_bits", arithmetic}, {"triad", "n", triad}, {"chase", "bytes", chase}};
    return loads;
}

}  // namespace soctwin::bridge
