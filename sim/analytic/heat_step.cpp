#include "sim/analytic/heat_step.hpp"

#include <cmath>

#include "sim/analytic/bench.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/runtime/estimate.hpp"

namespace soctwin::analytic {
namespace {

/// About as long as the runs that the model is for.
constexpr Seconds step_length{20};
constexpr Seconds sampling = milliseconds(100);
/// The paper sees the temperature stay within this of the trip.
constexpr Kelvin least_swing{1};
/// From 20 ms to six minutes, in steps that are finer than a sensor can tell.
constexpr int time_constants_tried = 500;
constexpr double shortest_time_constant_s = 0.02;
constexpr double time_constant_ratio = 1.02;

Scenario heat_step(Scenario scenario, DeviceId cpu, std::size_t point) {
    Launch launch{"heat", {1, {scenario.platform.devices[cpu].cores, 1, 1}, {1, 1, 1}}, Demand{}, 0, {}};
    launch.demand->flops = 1e10;
    scenario.workload = {};
    scenario.workload.launches = {launch};
    scenario.split = {SplitMethod::shares, all_on(cpu, scenario.platform)};
    scenario.conditions.requested_points[scenario.platform.devices[cpu].clock] = point;
    scenario.conditions.throttle = false;
    scenario.conditions.hold_clocks();
    scenario.threads.reset();
    scenario.conditions.environment.start = {};
    scenario.trace_period = sampling;
    scenario.time_limit = default_time_limit;
    scenario.workload.launches[0].demand->flops *=
        step_length / estimate(Program{scenario}, scenario.split.shares).time;
    return scenario;
}

const Channel* hottest_sensor(const Trace& trace) {
    const Channel* hottest = nullptr;
    for (const Channel& channel : trace.channels) {
        if (channel.kind != ChannelKind::temperature) continue;
        if (hottest == nullptr || channel.value.back() > hottest->value.back()) hottest = &channel;
    }
    return hottest;
}

/// For a given time constant the rise is linear in the rest, so only that needs a search.
std::pair<Kelvin, Seconds> fit_rise(const Channel& sensor) {
    std::pair<Kelvin, Seconds> best;
    double most_explained = -1;
    for (int step = 0; step < time_constants_tried; ++step) {
        const double tau_s = shortest_time_constant_s * std::pow(time_constant_ratio, step);
        double cross = 0;
        double square = 0;
        for (std::size_t i = 0; i < sensor.value.size(); ++i) {
            const double shape = -std::expm1(-sensor.time_s[i] / tau_s);
            cross += shape * (sensor.value[i] - sensor.value.front());
            square += shape * shape;
        }
        if (cross * cross / square <= most_explained) continue;
        most_explained = cross * cross / square;
        best = {Kelvin{cross / square}, Seconds{tau_s}};
    }
    return best;
}

void find_limit(const Platform& platform, ClockId clock, Watts step, BoardHeat& heat) {
    for (const ThermalZone& zone : platform.thermal.zones) {
        for (const Trip& trip : zone.trips) {
            for (const CoolingAction& action : trip.actions) {
                if (action.clock != clock || (heat.limit && heat.limit->trip <= trip.temperature)) continue;
                heat.limit = {trip.temperature, std::max(trip.hysteresis, least_swing) / step, {}};
                heat.throttled_point = platform.clocks[clock].top() - action.most_state;
            }
        }
    }
}

}  // namespace

std::optional<BoardHeat> measure_heat(const Scenario& scenario, DeviceId cpu, std::size_t point) {
    Trace trace;
    TraceCollector collector{trace};
    const Result result = simulate(heat_step(scenario, cpu, point), &collector);
    require_completed(result);
    const Channel* sensor = hottest_sensor(trace);
    if (sensor == nullptr) return std::nullopt;
    const ClockId clock = scenario.platform.devices[cpu].clock;
    if (!scenario.platform.states_rail_power(clock)) return std::nullopt;
    const Watts idle{trace.find(ChannelKind::power, scenario.platform.clocks[clock].name)->value.front()};
    const Watts step = Watts{result.rails.at(scenario.platform.clocks[clock].name).energy_j / result.time_s} - idle;
    const auto [rise, time_constant] = fit_rise(*sensor);
    if (rise <= Kelvin{} || step <= Watts{}) return std::nullopt;

    const Celsius at_idle{sensor->value.front()};
    BoardHeat heat{{rise / step, time_constant, at_idle - idle * (rise / step)}, at_idle, std::nullopt};
    const Environment& environment = scenario.conditions.environment;
    if (environment.start.kind == StartState::Kind::ambient) heat.initial = environment.ambient;
    if (environment.start.kind == StartState::Kind::uniform) heat.initial = environment.start.temperature;
    if (scenario.conditions.throttle) find_limit(scenario.platform, clock, step, heat);
    return heat;
}

}  // namespace soctwin::analytic
