#include "platform-models/thermal/start_state.hpp"

#include "platform-models/power/device_power.hpp"
#include "platform-models/thermal/node_heat.hpp"

namespace soctwin {
namespace {

/// Close to runaway the rise per round becomes very small.
constexpr int most_rounds = 10'000;
constexpr Kelvin settled{1e-9};

/// From below, heat and leakage rise together to the coolest equilibrium, if there is one.
StartTemperatures idle_equilibrium(const Platform& platform, const Conditions& conditions, ModalSolver& solver) {
    PerDevice<DevicePower> idle;
    for (const Device& device : platform.devices) {
        const std::size_t point = conditions.idle_points[device.clock].value_or(conditions.first_point(device.clock));
        idle.add({device, platform.clocks[device.clock], point});
    }
    PerNode<Celsius> nodes(solver.size(), conditions.environment.ambient);
    NodeHeat heat{platform.thermal.network};
    for (int round = 0; round < most_rounds; ++round) {
        heat.clear();
        for (const DeviceId id : idle.ids()) {
            const Device& device = platform.devices[id];
            for (const NodeId node : device.heats)
                heat.add(node, idle[id].of_core(0, leakage_growth(device.power, nodes[node])));
        }
        heat.pass_to(solver);
        solver.settle();
        PerNode<Celsius> next = solver.temperatures();
        Kelvin rise;
        for (const NodeId node : nodes.ids()) {
            if (!(next[node] <= platform.thermal.runaway)) return {nodes, node};
            rise = std::max(rise, next[node] - nodes[node]);
        }
        nodes = std::move(next);
        if (rise < settled) break;
    }
    return {nodes};
}

}  // namespace

StartTemperatures start_temperatures(const Platform& platform, const Conditions& conditions, ModalSolver& solver) {
    if (!conditions.start_temperatures.empty()) return {conditions.start_temperatures};
    const Environment& environment = conditions.environment;
    if (environment.start.kind == StartState::Kind::idle) return idle_equilibrium(platform, conditions, solver);
    const bool is_given = environment.start.kind == StartState::Kind::uniform;
    return {PerNode<Celsius>(solver.size(), is_given ? environment.start.temperature : environment.ambient)};
}

}  // namespace soctwin
