#include "calibration/studies/optic/kernel_twin.hpp"

#include "calibration/studies/boards.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin::optic {
namespace {

constexpr Hertz clock_step = megahertz(100);
/// The paper sweeps from the throttled clock up.
constexpr Hertz lowest_clock = megahertz(900);
/// The CPU's correction and its best clock depend on each other, so a refit alternates between them, at most so often.
constexpr int most_clock_changes = 4;

}  // namespace

KernelTwin::KernelTwin(Kernel kernel, const Platform& board)
    : kernel_{std::move(kernel)},
      scenario_{default_scenario(board, load_workload("polybench/" + kernel_.name))},
      cpu_{device_named(board, "big")},
      gpu_{device_named(board, "gpu")} {
    fit_[{gpu_, ""}].traffic_per_stall = kernel_.gpu_traffic;
}

Scenario KernelTwin::scenario(Hertz cpu_clock, std::optional<double> cpu_share) const {
    Scenario result = scenario_;
    request_frequency(result, cpu_, cpu_clock);
    result.devices = {cpu_, gpu_};
    if (cpu_share) {
        result.split = {SplitMethod::shares, Shares(result.platform.devices.size())};
        result.split.shares[cpu_] = *cpu_share;
        result.split.shares[gpu_] = 1 - *cpu_share;
    }
    return result;
}

Seconds KernelTwin::time(Hertz cpu_clock, std::optional<double> cpu_share) const {
    const Result result = simulate(scenario(cpu_clock, cpu_share));
    if (!result.is_finished()) throw RunError{kernel_.name + ": " + result.limit};
    return Seconds{result.time_s};
}

bool KernelTwin::idles_safely() const { return simulate(scenario(top_cpu_clock(), gpu_only)).is_finished(); }

Hertz KernelTwin::top_cpu_clock() const { return scenario_.platform.clock_of(cpu_).points.back().frequency; }

Seconds KernelTwin::gpu_alone() const { return time(top_cpu_clock(), gpu_only); }

CoRun KernelTwin::best_cpu_alone() const {
    CoRun best{lowest_clock, cpu_only, time(lowest_clock, cpu_only)};
    for (Hertz clock = lowest_clock + clock_step; clock <= top_cpu_clock(); clock += clock_step) {
        const Seconds taken = time(clock, cpu_only);
        if (taken < best.time) best = {clock, cpu_only, taken};
    }
    return best;
}

Hertz KernelTwin::climb_to_best_clock(Hertz start) const {
    CoRun best{start, cpu_only, time(start, cpu_only)};
    for (const Hertz step : {clock_step, -clock_step}) {
        for (Hertz clock = start + step; clock >= lowest_clock && clock <= top_cpu_clock(); clock += step) {
            const Seconds taken = time(clock, cpu_only);
            if (taken >= best.time) break;
            best = {clock, cpu_only, taken};
        }
        if (best.cpu_clock != start) break;
    }
    return best.cpu_clock;
}

void KernelTwin::fit(DeviceId device, Hertz cpu_clock, Seconds measured) {
    const WorkloadPart part{device, ""};
    const TimedRun run{scenario(cpu_clock, device == cpu_ ? cpu_only : gpu_only), {{part, measured}}, {}};
    fit_[part] = fit_workload({run}, fit_).at(part);
    apply_fit(fit_, scenario_);
}

void KernelTwin::refit_on(const Platform& board) {
    scenario_.platform = board;
    fit(gpu_, top_cpu_clock(), kernel_.gpu_alone);
    for (int change = 0; change < most_clock_changes; ++change) {
        fit(cpu_, best_clock_, kernel_.cpu_alone);
        const Hertz better = climb_to_best_clock(best_clock_);
        if (better == best_clock_) break;
        best_clock_ = better;
    }
}

const FittedFactors& KernelTwin::factors(const std::string& device) const {
    return fit_.at({device_named(scenario_.platform, device), ""});
}

}  // namespace soctwin::optic
