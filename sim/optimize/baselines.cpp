#include "sim/optimize/forecast.hpp"
#include "sim/optimize/optimizer.hpp"

namespace soctwin {
namespace {

/// The host only enqueues, so a forecast is enough to choose its clock.
Choice with_best_host_clock(const Scenario& scenario, const Goal& goal, ClockId host_clock, Choice found) {
    if (!found.score().is_ok()) return found;
    Forecast forecast{scenario};
    const ForecastError error = forecast.learn(found.setting, found.result);
    Setting best = found.setting;
    Setting trial = best;
    for (std::size_t point = 0; point <= scenario.platform.clocks[host_clock].top(); ++point) {
        trial.points[host_clock] = point;
        if (goal.rank(forecast.of(trial, error)) < goal.rank(forecast.of(best, error))) best = trial;
    }
    if (best.points == found.setting.points) return found;
    Choice other = try_setting(scenario, best);
    return goal.rank(other.score()) < goal.rank(found.score()) ? other : found;
}

std::optional<Choice> alone(Scenario scenario, DeviceKind kind, Objective objective, const SearchSpace& space) {
    const Platform& platform = scenario.platform;
    SearchSpace own{{}, space.pinned_clocks};
    for (const DeviceId device : space.devices) {
        if (platform.devices[device].kind() == kind) own.devices.push_back(device);
    }
    const bool is_network =
        !scenario.duration && mapped_network(scenario.workload, *task_graph_of(scenario.workload)) != nullptr;
    if (own.devices.empty() || !(is_network || is_like_a_plain_workload(scenario))) return std::nullopt;
    // The others rest as they would in the search, so that the baseline is not a straw man.
    const std::vector<ClockId> own_clocks = own.clocks(platform);
    std::optional<ClockId> host_clock;
    for (const ClockId clock : space.clocks(platform)) {
        if (is_network &&
            (!scenario.workload.programs.empty() || task_graph_of(scenario.workload)->has_several_tasks())) {
            own.thread_clusters = space.thread_clusters;
        } else if (is_network || !platform.runtime.host || clock != platform.devices[*platform.runtime.host].clock) {
            scenario.conditions.requested_points[clock] = 0;
        } else if (std::count(own_clocks.begin(), own_clocks.end(), clock) == 0) {
            host_clock = clock;
        }
    }
    const Choice found = optimize(scenario, {objective}, own).best;
    return host_clock ? with_best_host_clock(scenario, {objective}, *host_clock, found) : found;
}

Choice at_top_clock(Scenario scenario, const SearchSpace& space) {
    Setting setting{scenario.conditions.requested_points};
    for (const ClockId clock : SearchSpace{space.clocked_devices()}.clocks(scenario.platform)) {
        setting.points[clock] = scenario.platform.clocks[clock].top();
    }
    if (!is_like_a_plain_workload(scenario)) return try_setting(scenario, setting);
    scenario.split = {SplitMethod::balanced, {}};
    scenario.kernel_shares.clear();
    scenario.devices = space.devices;
    Choice choice = try_setting(scenario, setting);
    choice.setting.shares = shares_from(choice.result.split, scenario.platform);
    return choice;
}

}  // namespace

Baselines find_baselines(const Scenario& scenario, Objective objective, const SearchSpace& space) {
    return {alone(scenario, DeviceKind::cpu, objective, space), alone(scenario, DeviceKind::gpu, objective, space),
            alone(scenario, DeviceKind::npu, objective, space), at_top_clock(scenario, space)};
}

}  // namespace soctwin
