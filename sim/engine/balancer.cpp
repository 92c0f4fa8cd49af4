#include "sim/engine/balancer.hpp"

#include <algorithm>
#include <cmath>

#include "sim/engine/simulation.hpp"
#include "sim/runtime/share_search.hpp"
#include "sim/runtime/slowdown_curves.hpp"

namespace soctwin {
namespace {

/// Each costs as much as the run itself.
constexpr std::size_t most_trials = 40;
/// Corrected plans get near the best shares quickly and then creep, so after this many the polish takes over.
constexpr int most_corrections = 4;
/// A smaller gain, as a share of the time, is not worth a trial.
constexpr double least_gain = 0.002;
/// Throttling comes in bursts, so a device's slowdown may be this much less at shares nearby.
constexpr double slowdown_doubt = 0.03;
constexpr ShareSteps polishing_steps{0.016, 0.001};

double cost_s_of(const Result& result, const TaskGraph& graph) {
    if (!result.is_finished()) return HUGE_VAL;
    const auto has_rate = [](const Application& application) { return application.period.has_value(); };
    if (std::none_of(graph.applications.begin(), graph.applications.end(), has_rate)) return result.time_s;
    double latencies_s = 0;
    for (const ApplicationResult& application : result.applications) {
        for (const FrameResult& frame : application.frames) latencies_s += frame.latency_s;
    }
    return latencies_s;
}

class Balancer {
public:
    Balancer(std::shared_ptr<const Program> program, std::map<std::size_t, LaunchSet> tasks)
        : program_{std::move(program)},
          scenario_{program_->scenario()},
          tasks_{std::move(tasks)},
          forecast_{*program_} {}

    Balance run() {
        const BalancedShares undisturbed = plan(scenario_.devices, {});
        if (scenario_.devices.size() == 1) return {undisturbed};
        search_from(undisturbed, scenario_.devices);
        if (may_gain(forecast_s(undisturbed, {}))) try_fewer_devices();
        return {best_->shares, best_->result};
    }

private:
    /// By task. One that is missing is not slowed.
    using Curves = std::map<std::size_t, SlowdownCurves>;

    /// What a trial showed of one task.
    struct Observation {
        Slowdown slowdown;
        /// The time of the launches in which each device finished last.
        PerDevice<double> last_s;
    };

    struct Trial {
        BalancedShares shares;
        Result result = {};
        double cost_s = HUGE_VAL;
        /// By task; empty if the run did not finish.
        std::map<std::size_t, Observation> seen = {};
    };

    BalancedShares plan(const DeviceSet& devices, Curves curves) {
        BalancedShares shares;
        for (const auto& [task, launches] : tasks_)
            shares[task] = fastest_shares(forecast_, launches, devices, curves[task]);
        return shares;
    }

    /// The balanced tasks, one after another. Without slowdowns, no run with these shares costs much less.
    double forecast_s(const BalancedShares& shares, Curves curves) {
        double sum_s = 0;
        for (const auto& [task, launches] : tasks_)
            sum_s += forecast_.of(launches, shares.at(task), curves[task](shares.at(task))).time_s;
        return sum_s;
    }

    bool has_trials_left() const { return trials_.size() < most_trials; }
    bool may_gain(double bound_s) const { return has_trials_left() && bound_s < (1 - least_gain) * best_->cost_s; }

    /// Shares that deal the same work-groups are simulated once.
    const Trial& run_trial(const BalancedShares& shares) {
        std::vector<std::uint64_t> dealt;
        for (const auto& [task, launches] : tasks_) {
            for (const LaunchRuns& each : launches) {
                for (const GroupRange range : program_->ranges(each.launch, shares.at(task)))
                    dealt.push_back(range.count);
            }
        }
        const auto [entry, is_new] = trials_.try_emplace(std::move(dealt), Trial{shares});
        Trial& trial = entry->second;
        if (is_new) simulate(trial);
        if (best_ == nullptr || trial.cost_s < best_->cost_s) best_ = &trial;
        return trial;
    }

    void simulate(Trial& trial) {
        CommandGraph graph{program_, trial.shares};
        // If even the first is too long, the user should hear so.
        if (best_ != nullptr && graph.least_time() > scenario_.time_limit) return;
        Simulation run{std::move(graph)};
        trial.result = run.finish();
        trial.cost_s = cost_s_of(trial.result, *task_graph_of(scenario_.workload));
        if (!trial.result.is_finished()) return;
        for (const auto& [task, launches] : tasks_) trial.seen[task] = observe(run, launches, trial.shares.at(task));
    }

    Observation observe(const Simulation& run, const LaunchSet& launches, const Shares& shares) {
        PerDevice<double> busy_s(shares.size());
        PerDevice<double> last_s(shares.size());
        for (const LaunchRuns& each : launches) {
            for (const DeviceId device : scenario_.devices) {
                busy_s[device] += run.balanced_times(each.launch).parts[device].value();
                last_s[device] += run.balanced_times(each.launch).last_parts[device].value();
            }
        }
        const auto work_with = [&](const Slowdown& slowdown) { return forecast_.of(launches, shares, slowdown); };
        return {learn_slowdown(busy_s, work_with), last_s};
    }

    void search_from(const BalancedShares& start, const DeviceSet& devices) {
        const Trial* best = &correct(start, devices);
        if (best->seen.empty()) return;
        for (const auto& task : tasks_) best = &polish(*best, task.first, devices);
    }

    /// Simulates the shares, and plans again with the slowdowns that the runs showed, while that promises a gain.
    const Trial& correct(const BalancedShares& start, const DeviceSet& devices) {
        const Trial* trial = &run_trial(start);
        const Trial* best = trial;
        Curves curves;
        for (int round = 0; round < most_corrections && !trial->seen.empty() && has_trials_left(); ++round) {
            for (const auto& [task, seen] : trial->seen) curves[task].add(trial->shares.at(task), seen.slowdown);
            const BalancedShares next = plan(devices, curves);
            if (forecast_s(next, curves) > (1 - least_gain) * forecast_s(best->shares, curves)) break;
            trial = &run_trial(next);
            if (trial->cost_s < best->cost_s) best = trial;
        }
        return *best;
    }

    /// A device that starts cool and ends throttled is early in some launches and late in others, which its mean
    /// slowdown hides. So this simulates the shares nearby that may be faster.
    const Trial& polish(const Trial& start, std::size_t task, const DeviceSet& devices) {
        const Trial* best = &start;
        Shares shares = start.shares.at(task);
        const ShareRank rank = [&](const Shares& own) {
            if (own == best->shares.at(task)) return std::log(best->cost_s);
            if (!may_gain(best->cost_s - most_gain_s(*best, task, own))) return HUGE_VAL;
            BalancedShares all = best->shares;
            all[task] = own;
            const Trial& trial = run_trial(all);
            if (trial.cost_s < best->cost_s) best = &trial;
            return std::log(trial.cost_s);
        };
        trade_shares(shares, {scenario_, tasks_.at(task), devices}, rank, polishing_steps);
        return *best;
    }

    /// Other shares gain no more than if each launch were still ended by the same device, and no more than if the
    /// devices were slowed evenly throughout.
    double most_gain_s(const Trial& trial, std::size_t task, const Shares& other) {
        const Observation& seen = trial.seen.at(task);
        Slowdown hopeful = seen.slowdown;
        for (double& factor : hopeful) factor = std::max(factor * (1 - slowdown_doubt), std::min(factor, 1.0));
        const Work before = forecast_.of(tasks_.at(task), trial.shares.at(task), seen.slowdown);
        const Work after = forecast_.of(tasks_.at(task), other, hopeful);
        double taken_s = before.host_s;
        double by_same_devices_s = after.host_s;
        for (const DeviceId device : scenario_.devices) {
            taken_s += seen.last_s[device];
            if (seen.last_s[device] > 0)
                by_same_devices_s += seen.last_s[device] * after.busy_s[device] / before.busy_s[device];
        }
        return taken_s - std::max(by_same_devices_s, after.time_s);
    }

    /// One device's heat can cost the others more than its work brings, which no slowdown of its own shows.
    void try_fewer_devices() {
        for (const DeviceSet& devices : device_sets(scenario_.devices)) {
            if (devices == scenario_.devices || !has_trials_left()) continue;
            const BalancedShares shares = plan(devices, {});
            if (may_gain(forecast_s(shares, {}))) search_from(shares, devices);
        }
    }

    std::shared_ptr<const Program> program_;
    const Scenario& scenario_;
    std::map<std::size_t, LaunchSet> tasks_;
    WorkForecast forecast_;
    /// By the work-groups that each device gets of each launch.
    std::map<std::vector<std::uint64_t>, Trial> trials_;
    const Trial* best_ = nullptr;
};

}  // namespace

Balance balance(const std::shared_ptr<const Program>& program) {
    std::map<std::size_t, LaunchSet> tasks = balanced_tasks(program->scenario());
    return tasks.empty() ? Balance{} : Balancer{program, std::move(tasks)}.run();
}

}  // namespace soctwin
