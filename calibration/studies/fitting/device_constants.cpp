#include "calibration/studies/fitting/device_constants.hpp"

#include "calibration/studies/boards.hpp"

namespace soctwin {
namespace {

struct Settable {
    /// Its key.
    std::string name;
    Dimension dimension;
    void (*set)(Device&, double);
};

const std::vector<Settable>& settables() {
    constexpr Dimension number = Dimension::number;
    static const std::vector<Settable> all{
        {"call_cycles", number, [](Device& d, double x) { d.processor().call_cycles = x; }},
        {"core.instructions_per_cycle", number,
         [](Device& d, double x) { std::get<Cpu>(d.model).core.instructions_per_cycle = x; }},
        {"memory.store_cost", number, [](Device& d, double x) { d.processor().memory.store_cost = x; }},
        {"memory.l1_miss_cycles", number, [](Device& d, double x) { d.processor().memory.l1_miss_cycles = x; }},
        {"memory.l2_miss_cycles", number, [](Device& d, double x) { d.processor().memory.l2_miss_cycles = x; }},
        {"memory.tlb.miss_cycles", number, [](Device& d, double x) { d.processor().memory.tlb.miss_cycles = x; }},
        {"memory.miss_overlap", number, [](Device& d, double x) { d.processor().memory.miss_overlap = x; }},
        {"layers.efficiency", number, [](Device& d, double x) { d.processor().layers.efficiency = x; }},
        {"layers.depthwise_efficiency", number,
         [](Device& d, double x) { d.processor().layers.depthwise_efficiency = x; }},
        {"layers.operation_cost", number, [](Device& d, double x) { d.processor().layers.operation_cost = x; }},
        {"layers.copy_cost", number, [](Device& d, double x) { d.processor().layers.copy_cost = x; }},
        {"layers.weight_cost", number, [](Device& d, double x) { d.processor().layers.weight_cost = x; }},
        {"layers.stall", number, [](Device& d, double x) { d.processor().layers.stall = x; }},
        {"layers.activity", number, [](Device& d, double x) { d.processor().layers.activity = x; }},
        {"layers.latency", dimension_of<Seconds>(),
         [](Device& d, double x) { d.processor().layers.latency = Seconds{x}; }},
        {"layers.hand_over", dimension_of<Seconds>(),
         [](Device& d, double x) { d.processor().layers.hand_over = Seconds{x}; }},
        {"power.base", dimension_of<Watts>(), [](Device& d, double x) { d.power.base = Watts{x}; }},
        {"power.capacitance", dimension_of<Farads>(), [](Device& d, double x) { d.power.capacitance = Farads{x}; }},
        {"power.idle_capacitance", dimension_of<Farads>(),
         [](Device& d, double x) { d.power.idle_capacitance = Farads{x}; }},
        {"power.stalled_activity", number, [](Device& d, double x) { d.power.stalled_activity = x; }},
        {"power.clocked_base", number, [](Device& d, double x) { d.power.clocked_base = x; }},
        {"power.leakage.power", dimension_of<Watts>(), [](Device& d, double x) { d.power.leakage.power = Watts{x}; }},
        {"power.transfer_energy", dimension_of<JoulesPerByte>(),
         [](Device& d, double x) { d.power.transfer_energy = JoulesPerByte{x}; }},
    };
    return all;
}

}  // namespace

std::vector<PlatformConstant> read_device_constants(const yaml::Value& priors) {
    std::vector<PlatformConstant> constants;
    for (const yaml::Value& prior : priors.entries()) {
        const Settable& settable = settables()[prior.key_among(names_of(settables()), "constant")];
        // A GPU's core groups are one part, so they share their constants.
        const auto set = [name = priors.key(), set_one = settable.set](Platform& board, double value) {
            for (const DeviceId id : board.devices_on(board.devices[device_named(board, name)].clock))
                set_one(board.devices[id], value);
        };
        constants.push_back({"devices." + priors.key() + "." + settable.name, settable.dimension,
                             read_log_normal_prior(prior, settable.dimension), set});
    }
    return constants;
}

std::vector<PlatformConstant> read_platform_constants(const yaml::Value& devices) {
    std::vector<PlatformConstant> constants;
    for (const yaml::Value& device : devices.entries()) {
        for (PlatformConstant& constant : read_device_constants(device)) constants.push_back(std::move(constant));
    }
    return constants;
}

}  // namespace soctwin
