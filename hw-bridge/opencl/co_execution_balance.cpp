// How a CoExecution finds the shares of a balanced split.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/quantile.hpp"
#include "hw-bridge/opencl/co_execution.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

/// A split has to beat the best single device by this factor, which is more than the noise of a trial.
constexpr double least_speed_up = 1.05;
/// A trial of shorter iterations runs several, and is repeated.
constexpr Seconds shortest_trial{0.05};
constexpr Seconds enough_trials{0.5};
constexpr int most_trials = 5;
/// A device that earns less than this part of the largest share cannot be the best alone, and is not tried if trials
/// are long.
constexpr double least_rival = 1.0 / 3;

}  // namespace

/// Until there are shares the lanes take guided chunks, so each target's speed shows in one iteration.
std::vector<double> CoExecution::measure_shares() {
    warm_up();
    std::vector<double> shares(targets_.size());
    stage();
    const auto measure = [&](std::size_t launch, const ArgumentValues& values) {
        lane_totals_.assign(lane_totals_.size(), {});
        run_launch(launch, values, {});
        if (confined_.count(launch) > 0) return;
        std::vector<double> speeds(targets_.size());
        Seconds longest;
        for (std::size_t lane = 0; lane < lane_totals_.size(); ++lane) {
            const TargetTotals& totals = lane_totals_[lane];
            if (totals.busy > Seconds{})
                speeds[target_of_[lane]] += static_cast<double>(totals.work_groups) / totals.busy.value();
            longest = std::max(longest, totals.busy);
        }
        const double together = std::accumulate(speeds.begin(), speeds.end(), 0.0);
        for (std::size_t i = 0; i < shares.size() && together > 0; ++i)
            shares[i] += longest.value() * speeds[i] / together;
    };
    workspace_->replay(program_, {measure, options_.should_stop});
    if (std::accumulate(shares.begin(), shares.end(), 0.0) == 0) shares[0] = 1;
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share /= sum;
    return shares;
}

/// The median time of one iteration, with its transfers and merges. The trials end early at twice `limit`.
Seconds CoExecution::time_with(const std::vector<double>& shares, Seconds limit) {
    split_ = {SplitMethod::shares, shares};
    plan_launches();
    warm_up();
    // Only from the second iteration on does data go back to where the first launch needs it.
    std::uint64_t iterations = std::min<std::uint64_t>(program_.workload.iterations, 2);
    std::vector<Seconds> times;
    for (const Seconds end = now() + enough_trials; times.empty() || (now() < end && times.size() < most_trials);) {
        times.push_back(run(iterations).interval.length() / static_cast<double>(iterations));
        if (times.size() > 1 && times.back() > 2 * limit) break;
        const double enough = std::ceil(shortest_trial / std::max(times.back(), Seconds{1e-6}));
        iterations = std::clamp(static_cast<std::uint64_t>(enough), iterations, program_.workload.iterations);
    }
    return quantile(times, 0.5);
}

void CoExecution::balance() {
    std::vector<double> best = measure_shares();
    const std::vector<double> measured = best;
    const double largest = *std::max_element(measured.begin(), measured.end());
    Seconds best_time = least_speed_up * time_with(measured, Seconds{HUGE_VAL});
    for (std::size_t target = 0; target < targets_.size() && !options_.should_stop(); ++target) {
        // The shares say nothing of a device that got no chunk, or of the launches that are not split.
        if (confined_.empty() && best_time > shortest_trial && measured[target] > 0 &&
            measured[target] < least_rival * largest)
            continue;
        std::vector<double> alone(targets_.size());
        alone[target] = 1;
        const Seconds time = time_with(alone, best_time);
        if (time > best_time) continue;
        best_time = time;
        best = alone;
        if (targets_[target].lanes.size() == 1) expected_.clear();
    }
    split_ = {SplitMethod::shares, best};
    plan_launches();
}

}  // namespace soctwin::bridge
