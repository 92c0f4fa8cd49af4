#include "sim/optimize/optimizer.hpp"

namespace soctwin {
namespace {

std::optional<Choice> alone(Scenario scenario, DeviceKind kind, Objective objective, const SearchSpace& space) {
    SearchSpace own{{}, space.pinned_clocks};
    for (const DeviceId device : space.devices) {
        if (scenario.platform.devices[device].kind() == kind) own.devices.push_back(device);
    }
    if (own.devices.empty() || !is_like_a_plain_workload(scenario.workload)) return std::nullopt;
    // The others rest as they would in the search, so that the baseline is not a straw man.
    SearchSpace others = space;
    if (const auto host = scenario.platform.runtime.host) {
        others.pinned_clocks.push_back(scenario.platform.devices[*host].clock);
        own.frees_host_clock = std::count(space.devices.begin(), space.devices.end(), *host) > 0;
    }
    for (const ClockId clock : others.clocks(scenario.platform)) scenario.conditions.requested_points[clock] = 0;
    return optimize(scenario, {objective}, own).best;
}

Choice at_top_clock(Scenario scenario, const SearchSpace& space) {
    Setting setting{scenario.conditions.requested_points};
    for (const ClockId clock : SearchSpace{space.devices}.clocks(scenario.platform)) {
        setting.points[clock] = scenario.platform.clocks[clock].top();
    }
    if (!is_like_a_plain_workload(scenario.workload)) return try_setting(scenario, setting);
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
            at_top_clock(scenario, space)};
}

}  // namespace soctwin
