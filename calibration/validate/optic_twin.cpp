#include "calibration/validate/optic_twin.hpp"

#include <algorithm>

#include "common/text/quantity_text.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin::optic {
namespace {

constexpr Hertz clock_step = megahertz(100);
/// The paper sweeps from the throttled clock up.
constexpr Hertz lowest_clock = megahertz(900);
constexpr int most_clock_changes = 4;

}  // namespace

std::size_t device_index(const Platform& platform, const std::string& name) {
    for (std::size_t i = 0; i < platform.devices.size(); ++i) {
        if (platform.devices[i].name == name) return i;
    }
    throw RunError{"the platform has no device '" + name + "'"};
}

KernelTwin::KernelTwin(Kernel kernel, const Platform& board)
    : kernel_{std::move(kernel)},
      scenario_{default_scenario(board, load_workload("polybench/" + kernel_.name))},
      cpu_{device_index(board, "big")},
      gpu_{device_index(board, "gpu")} {}

Scenario KernelTwin::scenario(Hertz cpu_clock, std::optional<double> cpu_share) const {
    Scenario result = scenario_;
    const std::size_t clock = result.platform.devices[cpu_].clock;
    const std::vector<OperatingPoint>& points = result.platform.clocks[clock].points;
    const auto point =
        std::find_if(points.begin(), points.end(), [&](const auto& each) { return each.frequency == cpu_clock; });
    if (point == points.end()) throw RunError{"'big' has no operating point at " + to_text(cpu_clock)};
    result.conditions.requested_points[clock] = static_cast<std::size_t>(point - points.begin());
    result.devices = {cpu_, gpu_};
    if (cpu_share) {
        result.split = {SplitMethod::shares, std::vector<double>(result.platform.processor_count(), 0.0)};
        result.split.shares[cpu_] = *cpu_share;
        result.split.shares[gpu_] = 1 - *cpu_share;
    }
    return result;
}

Seconds KernelTwin::time(Hertz cpu_clock, std::optional<double> cpu_share) const {
    const Result result = simulate(scenario(cpu_clock, cpu_share));
    if (result.status.outcome != Outcome::completed) throw RunError{kernel_.name + ": " + result.status.cause};
    return result.time;
}

Hertz KernelTwin::top_clock() const {
    return scenario_.platform.clocks[scenario_.platform.devices[cpu_].clock].points.back().frequency;
}

Seconds KernelTwin::gpu_alone() const { return time(top_clock(), 0.0); }

CoRun KernelTwin::best_cpu_alone() const {
    CoRun best{lowest_clock, 1, time(lowest_clock, 1.0)};
    for (Hertz clock = lowest_clock + clock_step; clock <= top_clock(); clock += clock_step) {
        const Seconds taken = time(clock, 1.0);
        if (taken < best.time) best = {clock, 1, taken};
    }
    return best;
}

Hertz KernelTwin::climb_to_best_clock(Hertz start) const {
    CoRun best{start, 1, time(start, 1.0)};
    for (const Hertz step : {clock_step, -clock_step}) {
        for (Hertz clock = start + step; clock >= lowest_clock && clock <= top_clock(); clock += step) {
            const Seconds taken = time(clock, 1.0);
            if (taken >= best.time) break;
            best = {clock, 1, taken};
        }
        if (best.cpu_clock != start) break;
    }
    return best.cpu_clock;
}

void KernelTwin::fit(std::size_t device, Hertz cpu_clock, Seconds measured) {
    const WorkloadPart part{device, ""};
    const TimedRun run{scenario(cpu_clock, device == cpu_ ? 1.0 : 0.0), {{part, measured}}, {}};
    fit_[part] = fit_workload({run}, fit_).at(part);
    apply_fit(fit_, scenario_);
}

void KernelTwin::refit_on(const Platform& board) {
    scenario_.platform = board;
    fit(gpu_, top_clock(), kernel_.gpu_alone);
    for (int change = 0; change < most_clock_changes; ++change) {
        fit(cpu_, best_clock_, kernel_.cpu_alone);
        const Hertz better = climb_to_best_clock(best_clock_);
        if (better == best_clock_) break;
        best_clock_ = better;
    }
}

const FittedFactors& KernelTwin::factors(const std::string& device) const {
    return fit_.at({device_index(scenario_.platform, device), ""});
}

}  // namespace soctwin::optic
