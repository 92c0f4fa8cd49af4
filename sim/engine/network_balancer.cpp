#include "sim/engine/network_balancer.hpp"

#include "sim/engine/simulation.hpp"
#include "sim/runtime/layer_planner.hpp"

namespace soctwin {
namespace {

constexpr int most_replans = 3;

/// A scenario whose networks have every layer placed.
struct Mapped {
    explicit Mapped(Scenario placed) : scenario{std::move(placed)} {}

    Scenario scenario;
    Program program{scenario};
};

/// Lowers each clock by the share of its busy time that throttling cost. Returns whether any was lowered.
bool slow_down(ClockPoints& points, const Scenario& scenario, const Result& result) {
    const ClockPoints before = points;
    for (const DeviceId id : scenario.platform.processors) {
        const Device& device = scenario.platform.devices[id];
        const DeviceResult& ran = result.devices.at(device.name);
        if (ran.kernel_s == 0) continue;
        const Hertz held = scenario.requested_frequency(id) * (1 - ran.throttle_loss_s / ran.busy_s);
        const std::vector<OperatingPoint>& all = scenario.platform.clocks[device.clock].points;
        for (std::size_t& point = points[device.clock];
             point > 0 && (all[point].frequency + all[point - 1].frequency) / 2 > held;)
            --point;
    }
    return points != before;
}

/// The scenario's devices, less the CPUs that a run used and that take long to wake. Plans do not see idle states.
DeviceSet without_sleepers(const Scenario& scenario, const Result& result) {
    DeviceSet others;
    bool was_used = false;
    for (const DeviceId id : scenario.devices) {
        const Device& device = scenario.platform.devices[id];
        const auto* cpu = std::get_if<Cpu>(&device.model);
        if (cpu == nullptr || cpu->idle_states.empty() || cpu->idle_states.back().wake_up < cpu->layers.hand_over) {
            others.push_back(id);
        } else {
            was_used = was_used || result.devices.at(device.name).kernel_s > 0;
        }
    }
    return was_used && !others.empty() ? others : scenario.devices;
}

std::shared_ptr<const Program> planned_at(const ClockPoints& points, const DeviceSet& devices,
                                          const Scenario& scenario) {
    Scenario planned = scenario;
    planned.devices = devices;
    planned.conditions.requested_points = points;
    const Program slowed{planned};
    std::map<std::string, Shares> shares = scenario.kernel_shares;
    const auto graph = task_graph_of(scenario.workload);
    for (const Application& application : graph->applications) {
        for (const Task& task : application.tasks) {
            std::size_t launch = task.first_launch;
            for (Shares& own : graph->follows_split(task) ? fastest_mapping(slowed, task, true) : std::vector<Shares>{})
                shares.try_emplace(scenario.workload.launches[launch++].kernel, std::move(own));
        }
    }
    Scenario placed = scenario;
    placed.kernel_shares = std::move(shares);
    const auto mapped = std::make_shared<const Mapped>(std::move(placed));
    return {mapped, &mapped->program};
}

/// Lower is better.
double pace_of(const Result& result) {
    if (!result.is_finished()) return HUGE_VAL;
    double latencies_s = 0;
    for (const ApplicationResult& application : result.applications) {
        for (const FrameResult& frame : application.frames)
            latencies_s += frame.latency_s / static_cast<double>(application.frames.size());
    }
    return latencies_s > 0 ? latencies_s : result.sustained ? 1 / result.sustained->mean_hz : result.time_s;
}

BalancedProgram with_result(std::shared_ptr<const Program> program) {
    Balance found = balance(program);
    if (!found.result) found.result = Simulation{{program, found.shares}, nullptr}.finish();
    return {std::move(program), std::move(found)};
}

}  // namespace

BalancedProgram balance_with_networks(const Scenario& scenario) {
    auto program = std::make_shared<const Program>(scenario);
    const std::vector<Launch>& launches = scenario.workload.launches;
    const auto is_open = [&](const Launch& launch) {
        return launch.layer() != nullptr && scenario.kernel_shares.count(launch.kernel) == 0;
    };
    // A user's policy sees only the real run.
    if (scenario.split.method != SplitMethod::balanced || scenario.has_own_policy ||
        std::none_of(launches.begin(), launches.end(), is_open))
        return {program, balance(program)};
    BalancedProgram best = with_result(std::move(program));
    ClockPoints points = scenario.conditions.requested_points;
    DeviceSet devices = scenario.devices;
    if (const DeviceSet awake = without_sleepers(scenario, best.found.result.value()); awake != devices) {
        BalancedProgram trial = with_result(planned_at(points, awake, scenario));
        if (pace_of(trial.found.result.value()) < pace_of(best.found.result.value())) {
            best = std::move(trial);
            devices = awake;
        }
    }
    Result last = best.found.result.value();
    for (int round = 0; round < most_replans && slow_down(points, scenario, last); ++round) {
        BalancedProgram trial = with_result(planned_at(points, devices, scenario));
        last = trial.found.result.value();
        if (pace_of(last) < pace_of(best.found.result.value())) best = std::move(trial);
    }
    return best;
}

}  // namespace soctwin
