#include "sim/engine/simulate.hpp"

#include <fmt/core.h>

#include "common/text/quantity_text.hpp"
#include "sim/engine/tracer.hpp"
#include "sim/runtime/estimate.hpp"
#include "sim/runtime/opencl_runtime.hpp"
#include "sim/runtime/runtime.hpp"

namespace soctwin {
namespace {

constexpr int most_balancing_runs = 6;

template <typename Runtime>
void add_devices(Result& result, Soc& soc, const Runtime& runtime) {
    const Platform& platform = soc.platform();
    double all_groups = 0;
    for (const DeviceWork& work : runtime.work()) all_groups += static_cast<double>(work.work_groups);
    for (std::size_t i = 0; i < platform.devices.size(); ++i) {
        const Device& described = platform.devices[i];
        const ClockDomain& clock = soc.clock(described.clock);
        DeviceResult& device = result.devices.emplace_back();
        device.name = described.name;
        device.kind = described.kind;
        device.energy = soc.meter(i).energy();
        device.has_power = platform.states_power(i);
        device.mean_frequency = result.time > Seconds{} ? clock.cycles() / result.time : clock.point().frequency;
        device.throttled = clock.throttling().capped;
        result.energy += device.energy;
        if (described.kind == DeviceKind::memory) {
            device.time.busy = soc.bus().busy();
            continue;
        }
        const DeviceWork& work = runtime.work()[i];
        device.time = soc.processor(i).close_account();
        device.in_kernels = work.in_kernels;
        device.waiting = work.waiting;
        device.work_groups = work.work_groups;
        device.share = all_groups > 0 ? static_cast<double>(work.work_groups) / all_groups : 0;
    }
}

template <typename Runtime>
Result collect(Soc& soc, const Runtime& runtime) {
    const Platform& platform = soc.platform();
    Result result;
    result.status = soc.kernel().status();
    result.time = to_seconds(now());
    result.host_time = runtime.host_time();
    result.dram_traffic = soc.bus().bytes_moved();
    add_devices(result, soc, runtime);
    for (std::size_t i = 0; i < platform.clocks.size(); ++i) {
        result.rails.push_back({platform.clocks[i].name, soc.rail_energy(i), platform.states_rail_power(i)});
        const ThrottleAccount throttling = soc.clock(i).throttling();
        if (throttling.count == 0) continue;
        result.throttle_count += throttling.count;
        result.first_throttle = std::min(result.first_throttle.value_or(throttling.first), throttling.first);
    }
    for (std::size_t i = 0; i < platform.thermal.sensors.size(); ++i) {
        result.sensors.push_back({platform.thermal.sensors[i].name, soc.sensor(i).peak(), soc.sensor(i).mean()});
    }
    return result;
}

template <typename Runtime>
Result drive(const Scenario& scenario, Soc& soc, Runtime& runtime, TraceSink* trace) {
    for (std::size_t i = 0; i < scenario.platform.processor_count(); ++i) {
        runtime.devices.bind(soc.processor(i));
        soc.processor(i).listeners.bind(runtime);
    }
    try {
        if (trace != nullptr) {
            Tracer{soc, *trace}.run(scenario.trace_period, scenario.time_limit);
        } else {
            soc.kernel().run_until(to_time(scenario.time_limit));
        }
    } catch (const sc_core::sc_report& report) {
        // SystemC wraps whatever a module throws, such as a full disk under the trace.
        throw RunError{report.get_msg()};
    }
    if (!soc.kernel().has_stopped()) {
        soc.kernel().stop(Outcome::time_limit,
                          fmt::format("the run had not ended at its time_limit of {}", to_text(scenario.time_limit)));
    }
    return collect(soc, runtime);
}

Result run(const Program& program, const Split& split, TraceSink* trace) {
    const Scenario& scenario = program.scenario();
    Soc soc{scenario.platform, scenario.conditions};
    OpenClRuntime runtime{"runtime", program, split, soc.kernel(), trace};
    Result result = drive(scenario, soc, runtime, trace);
    result.shares = split.shares;
    return result;
}

/// Each run shows how much heat and contention slow each device, which the next estimate allows for.
Result run_balanced(const Program& program, std::vector<double> shares) {
    std::vector<double> slowdown(shares.size(), 1.0);
    std::optional<Result> best;
    for (int round = 0; round < most_balancing_runs; ++round) {
        const Result result = run(program, {SplitMethod::shares, shares}, nullptr);
        if (result.status.outcome != Outcome::completed) return best.value_or(result);
        if (!best || result.time < best->time) best = result;
        const Estimate undisturbed = estimate(program, shares);
        for (std::size_t i = 0; i < shares.size(); ++i) {
            if (undisturbed.busy[i] > Seconds{}) slowdown[i] = result.devices[i].in_kernels / undisturbed.busy[i];
        }
        std::vector<double> next = estimate_best_shares(program, slowdown);
        if (estimate(program, next, slowdown).time > 0.999 * result.time) break;
        shares = std::move(next);
    }
    // One device may starve another on the bus, so that any split is worse than the other alone.
    for (const std::size_t device : program.scenario().devices) {
        std::vector<double> alone(shares.size(), 0.0);
        alone[device] = 1;
        if (estimate(program, alone).time > 0.99 * best->time) continue;
        const Result result = run(program, {SplitMethod::shares, alone}, nullptr);
        if (result.status.outcome == Outcome::completed && result.time < best->time) best = result;
    }
    return *best;
}

void refuse_if_too_long(const Scenario& scenario, Seconds estimated, bool is_traced) {
    if (!(estimated <= scenario.time_limit)) {
        throw InputError{
            fmt::format("the run would take {} or more of simulated time, past its limit of {}; lower the "
                        "workload's iterations or sizes, or raise time_limit (to at most {})",
                        to_text(estimated, 3), to_text(scenario.time_limit), to_text(longest_time_limit))};
    }
    if (is_traced && estimated / scenario.trace_period > most_samples_per_channel) {
        throw InputError{
            fmt::format("trace.period: {} over a run of {} passes the limit of {:.0f} samples a channel; "
                        "use a period of {} or more",
                        to_text(scenario.trace_period), to_text(estimated, 3), most_samples_per_channel,
                        to_text(1.1 * estimated / most_samples_per_channel, 2))};
    }
}

Result run_graph(const Program& program, TraceSink* trace) {
    const Scenario& scenario = program.scenario();
    const GraphPlan plan{program};
    refuse_if_too_long(scenario, plan.least_time(), trace != nullptr);
    Soc soc{scenario.platform, scenario.conditions};
    GraphRuntime runtime{"runtime", plan, soc.kernel(), trace};
    Result result = drive(scenario, soc, runtime, trace);
    result.shares = scenario.split.shares;
    if (scenario.split.method == SplitMethod::balanced) {
        for (std::size_t i = 0; i < scenario.platform.processor_count(); ++i)
            result.shares.push_back(result.devices[i].share);
    }
    result.applications = runtime.applications();
    return result;
}

}  // namespace

Result simulate(const Scenario& scenario, TraceSink* trace) {
    const Program program{scenario};
    if (scenario.workload.graph) return run_graph(program, trace);
    const Split& split = scenario.split;
    const std::vector<double> shares =
        split.method == SplitMethod::shares ? split.shares : estimate_best_shares(program);
    refuse_if_too_long(scenario, estimate(program, shares).time, trace != nullptr);
    if (split.method != SplitMethod::balanced) return run(program, split, trace);
    Result best = run_balanced(program, shares);
    return trace != nullptr ? run(program, {SplitMethod::shares, best.shares}, trace) : best;
}

}  // namespace soctwin
