#include "platform-models/thermal/start_state.hpp"

#include <algorithm>
#include <utility>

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
                heat.add(node, idle[id].of_resting_core(leakage_growth(device.power, nodes[node])));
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

/// How far the sensors are past the first trip that asks for more than that level of the fan. Nothing if none does.
std::optional<Kelvin> past_fan_trip(const Thermal& thermal, const PerNode<Celsius>& nodes, std::size_t level) {
    std::optional<Kelvin> furthest;
    for (const ThermalZone& zone : thermal.zones) {
        for (const Trip& trip : zone.trips) {
            const auto asks_more = [&](const CoolingAction& action) {
                return !action.clock && action.most_state > level;
            };
            if (std::none_of(trip.actions.begin(), trip.actions.end(), asks_more)) continue;
            for (const std::size_t index : zone.sensors) {
                const Sensor& sensor = thermal.sensors[index];
                const Kelvin past = nodes[sensor.node] + sensor.offset - trip.temperature;
                furthest = std::max(furthest.value_or(past), past);
            }
        }
    }
    return furthest;
}

/// An idle board that is past a fan's trip has that fan on. If the fan then cools it below the trip, it goes on and
/// off, and holds the board there.
StartTemperatures idle_with_fan(const Platform& platform, const Conditions& conditions, ModalSolver& solver) {
    const Thermal& thermal = platform.thermal;
    StartTemperatures start = idle_equilibrium(platform, conditions, solver);
    for (std::size_t level = thermal.fan_level;; ++level) {
        const std::optional<Kelvin> before = past_fan_trip(thermal, start.nodes, level);
        if (!before || (*before <= Kelvin{} && !start.runaway_node)) break;
        solver.set_fan_level(level + 1);
        const PerNode<Celsius> warmer = std::exchange(start, idle_equilibrium(platform, conditions, solver)).nodes;
        const Kelvin after = past_fan_trip(thermal, start.nodes, level).value();
        if (start.runaway_node || after >= Kelvin{} || *before <= Kelvin{}) continue;
        for (const NodeId node : warmer.ids())
            start.nodes[node] = start.nodes[node] + after / (after - *before) * (warmer[node] - start.nodes[node]);
        break;
    }
    solver.set_fan_level(thermal.fan_level);
    return start;
}

}  // namespace

StartTemperatures start_temperatures(const Platform& platform, const Conditions& conditions, ModalSolver& solver) {
    if (!conditions.start_temperatures.empty()) return {conditions.start_temperatures};
    const Environment& environment = conditions.environment;
    if (environment.start.kind == StartState::Kind::idle) return idle_with_fan(platform, conditions, solver);
    const bool is_given = environment.start.kind == StartState::Kind::uniform;
    return {PerNode<Celsius>(solver.size(), is_given ? environment.start.temperature : environment.ambient)};
}

}  // namespace soctwin
