#include "calibration/fit/workload_review.hpp"

#include <cmath>
#include <set>

#include "calibration/compare/mean_size.hpp"
#include "calibration/fit/distance.hpp"
#include "sim/runtime/estimate.hpp"

namespace soctwin {
namespace {

/// Relative errors. A fit may trade a little power for much time, but for power no more time than its noise.
struct RunErrors {
    Distance time;
    Distance time_and_power;

    bool is_further_than(const RunErrors& start) const {
        return time.is_further_than(start.time, run_time_noise) ||
               time_and_power.is_further_than(start.time_and_power, 2 * smallest_time_step);
    }
};

/// By device. The key `all_devices` has them together.
constexpr DeviceId all_devices{most_devices};

std::map<DeviceId, RunErrors> errors_with(const WorkloadFit& fit, std::vector<TimedRun> runs) {
    std::map<DeviceId, RunErrors> errors;
    for (TimedRun& run : runs) {
        apply_fit(fit, run.scenario);
        const Platform& platform = run.scenario.platform;
        const std::optional<Result> result =
            run.power.empty() ? std::nullopt : std::optional{simulate_to_the_end(run.scenario)};
        for (const auto& [part, time] : simulated_times(run)) {
            std::vector<const Clock*> rails{&platform.clock_of(part.device)};
            if (run.shows_traffic) rails.push_back(&platform.clock_of(platform.main_memory()));
            for (const DeviceId key : {part.device, all_devices}) {
                errors[key].time.add(time / run.times.at(part) - 1);
                errors[key].time_and_power.add(time / run.times.at(part) - 1);
                for (const Clock* rail : rails) {
                    if (const auto power = run.power.find(rail->name); power != run.power.end())
                        errors[key].time_and_power.add(mean_power(*result, *rail) / power->second - 1);
                }
            }
        }
    }
    return errors;
}

/// In any run, or nearly. A kernel's own time shows its device's speed wherever it ends.
std::set<DeviceId> devices_that_end_last(const WorkloadFit& fit, const std::vector<TimedRun>& runs) {
    constexpr double least_busy_share = 0.9;
    std::set<DeviceId> last;
    for (TimedRun run : runs) {
        apply_fit(fit, run.scenario);
        const Estimate estimated = estimate(Program{run.scenario}, run.scenario.split.shares);
        const Seconds busiest = *std::max_element(estimated.busy.begin(), estimated.busy.end());
        for (const auto& entry : run.times) {
            const WorkloadPart& part = entry.first;
            if (!part.kernel.empty() || estimated.busy[part.device] >= least_busy_share * busiest)
                last.insert(part.device);
        }
    }
    return last;
}

/// A fit can bring a device up to the time that another sets, so ending last is no proof that its speed was measured.
bool sets_a_time(const WorkloadFit& fit, const std::vector<TimedRun>& runs, DeviceId device) {
    WorkloadFit faster = fit;
    Correction& factors = faster.at({device, ""}).correction;
    for (double* factor : {&factors.compute, &factors.stall, &factors.traffic}) *factor /= 2;
    return std::any_of(runs.begin(), runs.end(), [&](const TimedRun& run) {
        if (!run.has_time_of(device)) return false;
        const auto time_with = [&](const WorkloadFit& each) {
            Scenario scenario = run.scenario;
            apply_fit(each, scenario);
            return estimate(Program{scenario}, scenario.split.shares).time;
        };
        return run.times.size() == 1 || time_with(faster) < (1 - outlying_runs_from * run_time_noise) * time_with(fit);
    });
}

/// The rails' errors and the total's, over their measured sum. Absent if the twin can give none of them.
std::optional<double> power_error(const TimedRun& run) {
    if (run.power.empty() && !run.total_power) return std::nullopt;
    const Result result = simulate_to_the_end(run.scenario);
    Watts error;
    Watts sum;
    const auto add = [&](double energy_j, Watts measured) {
        if (std::isnan(energy_j)) return;
        error += Watts{std::abs(energy_j / result.time_s - measured.value())};
        sum += measured;
    };
    for (const auto& [rail, measured] : run.power) add(result.rails.at(rail).energy_j, measured);
    if (run.total_power) add(result.energy_j, *run.total_power);
    return sum > Watts{} ? std::optional{error / sum} : std::nullopt;
}

}  // namespace

std::vector<DeviceId> revert_if_worse(WorkloadFit& fit, const std::vector<TimedRun>& runs) {
    const std::map<DeviceId, RunErrors> start = errors_with({}, runs);
    const WorkloadFit whole = fit;
    std::set<DeviceId> reverted;
    // Devices share heat and memory, so reverting one moves the others.
    for (std::size_t size = 0; !fit.empty() && size != fit.size();) {
        size = fit.size();
        const std::map<DeviceId, RunErrors> errors = errors_with(fit, runs);
        const auto is_worse = [&](DeviceId key) { return errors.at(key).is_further_than(start.at(key)); };
        const bool is_one_worse =
            std::any_of(fit.begin(), fit.end(), [&](const auto& each) { return is_worse(each.first.device); });
        for (auto each = fit.begin(); each != fit.end();) {
            const bool must_revert = is_worse(is_one_worse ? each->first.device : all_devices);
            if (must_revert) reverted.insert(each->first.device);
            each = must_revert ? fit.erase(each) : std::next(each);
        }
    }
    for (const auto& entry : whole) {
        const DeviceId device = entry.first.device;
        if (reverted.count(device) > 0 && find_correction(runs.front().scenario, device) == nullptr)
            fit[entry.first] = {};
    }
    return {reverted.begin(), reverted.end()};
}

std::vector<DeviceId> drop_unseen(WorkloadFit& fit, const std::vector<TimedRun>& runs) {
    const std::set<DeviceId> seen = devices_that_end_last(fit, runs);
    std::set<DeviceId> unseen;
    for (const auto& entry : fit) {
        if (seen.count(entry.first.device) == 0) unseen.insert(entry.first.device);
    }
    for (const DeviceId device : unseen) {
        WorkloadFit without = fit;
        without.erase({device, ""});
        if (devices_that_end_last(without, runs).count(device) == 0) {
            fit = std::move(without);
        } else {
            fit.at({device, ""}).is_a_bound = true;
        }
    }
    for (auto& [part, factors] : fit) {
        if (!part.kernel.empty() || sets_a_time(fit, runs, part.device)) continue;
        factors.is_a_bound = true;
        unseen.insert(part.device);
    }
    return {unseen.begin(), unseen.end()};
}

WorkloadMisfit misfit_of(const WorkloadFit& fit, const std::vector<TimedRun>& runs, DeviceId device) {
    std::vector<double> times;
    std::vector<double> powers;
    for (const TimedRun& measured : runs) {
        if (!measured.has_time_of(device)) continue;
        TimedRun run = measured;
        apply_fit(fit, run.scenario);
        for (const auto& [part, time] : simulated_times(run)) {
            if (part.device == device) times.push_back(time / run.times.at(part) - 1);
        }
        if (const auto error = power_error(run)) powers.push_back(*error);
    }
    return {mean_size(times), powers.empty() ? std::nullopt : std::optional{mean_size(powers)}};
}

}  // namespace soctwin
