#include "sim/engine/balancer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/engine/simulation.hpp"
#include "sim/runtime/share_search.hpp"
#include "sim/runtime/slowdown_curves.hpp"

namespace soctwin {
namespace {

/// A trial takes as long to simulate as the run itself, and each launch has to be planned. So a run with very many
/// events or launches gets only the first few trials, which gain the most.
constexpr std::size_t most_trials = 80;
constexpr std::size_t trials_of_a_large_run = 6;
constexpr std::uint64_t most_events = 30'000'000;
constexpr std::size_t most_launches_tried = 4000;
/// A trial may pass the scenario's time limit by this factor, since the first ones ignore heat.
constexpr double trial_overtime = 2;
/// Corrected plans get near the best shares quickly and then creep, so after this many the polish takes over.
constexpr int most_corrections = 4;
/// Only the longest tasks are polished, so that the work does not grow with the square of their number.
constexpr std::size_t most_polished_tasks = 8;
constexpr ShareSteps polishing_steps{0.016, 0.001};
/// With three devices or more, each step has a dozen neighbours, and the later steps gain little.
constexpr std::size_t most_polishing_trials = 14;
/// The polish leaves these, since a scan may gain far more.
constexpr std::size_t trials_for_a_scan = 30;
/// The points on each line of a scan, and the steps that refine the best of them.
constexpr int scanned_points = 10;
constexpr ShareSteps steps_after_a_scan{0.032, 0.004};
/// A smaller gain, as a share of the time, is not worth a trial.
constexpr double least_gain = 0.003;
/// Throttling comes in bursts, so a device's slowdown may be this much less at shares nearby.
constexpr double slowdown_doubt = 0.03;

/// The time of the workload as it is written, or with a rate the sum of its frames' latencies. A run with a duration
/// is scaled to that.
double cost_s_of(const Simulation& run, const Result& result, const Scenario& scenario,
                 const std::vector<LaunchSet>& tasks) {
    if (!result.is_finished()) return HUGE_VAL;
    const auto graph = task_graph_of(scenario.workload);
    const auto has_rate = [](const Application& application) { return application.period.has_value(); };
    double cost_s = 0;
    if (std::any_of(graph->applications.begin(), graph->applications.end(), has_rate)) {
        for (std::size_t i = 0; i < result.applications.size(); ++i) {
            const std::vector<FrameResult>& frames = result.applications[i].frames;
            if (frames.empty()) return HUGE_VAL;
            const double weight =
                static_cast<double>(graph->applications[i].frames) / static_cast<double>(frames.size());
            for (const FrameResult& frame : frames) cost_s += weight * frame.latency_s;
        }
        return cost_s;
    }
    if (!scenario.duration) return result.launches_end_s.value_or(result.time_s);
    for (std::size_t task = 0; task < tasks.size(); ++task) {
        const BalancedTimes& times = run.balanced_times(task);
        if (times.runs == 0) return HUGE_VAL;
        cost_s = std::max(cost_s, times.last_end.value() * tasks[task].front().runs / static_cast<double>(times.runs));
    }
    return cost_s;
}

/// A governor that follows the load may speed a device up when it gets more work, and other tasks may get in the way.
bool may_have_several_valleys(const Scenario& scenario) {
    const PerClock<GovernorFactory>& governors = scenario.conditions.governors;
    return !task_graph_of(scenario.workload)->is_one_task() || !scenario.workload.programs.empty() ||
           std::any_of(governors.begin(), governors.end(), [](const auto& each) { return each != nullptr; });
}

class Balancer {
public:
    Balancer(std::shared_ptr<const Program> program, std::vector<LaunchSet> tasks)
        : program_{std::move(program)},
          scenario_{program_->scenario()},
          tasks_{std::move(tasks)},
          forecast_{*program_} {}

    Balance run() {
        const BalancedShares undisturbed = plan(scenario_.devices, Curves(tasks_.size()));
        if (scenario_.devices.size() == 1 || CommandGraph{program_, undisturbed}.least_time() > scenario_.time_limit)
            return {undisturbed};
        search_from(undisturbed, scenario_.devices);
        // A run that overheats shows no slowdowns, so only a scan finds the shares that finish.
        const bool needs_scan = !best_->result.is_finished() || may_have_several_valleys(scenario_);
        const double bound_s = least_cost_s(undisturbed);
        if (may_gain(bound_s)) try_fewer_devices();
        if (needs_scan && may_gain(bound_s)) scan_common_shares();
        if (best_->result.elapsed_s() >= scenario_.time_limit.value()) return {best_->shares};
        return {best_->shares, best_->result};
    }

private:
    /// By task.
    using Curves = std::vector<SlowdownCurves>;

    /// What a trial showed of one task.
    struct Observation {
        Slowdown slowdown;
        /// The time of the launches in which each device finished last.
        PerDevice<double> last_s;

        double kernels_s() const { return std::accumulate(last_s.begin(), last_s.end(), 0.0); }
    };

    struct Trial {
        BalancedShares shares;
        Result result = {};
        double cost_s = HUGE_VAL;
        /// By task; empty if the run did not finish.
        std::vector<Observation> seen = {};
    };

    BalancedShares plan(const DeviceSet& devices, const Curves& curves) {
        BalancedShares shares;
        for (std::size_t task = 0; task < tasks_.size(); ++task)
            shares.push_back(fastest_shares(forecast_, tasks_[task], devices, std::cref(curves[task])));
        return shares;
    }

    /// The sum over the tasks.
    double forecast_s(const BalancedShares& shares, const Curves& curves) {
        double sum_s = 0;
        for (std::size_t task = 0; task < tasks_.size(); ++task)
            sum_s += forecast_.of(tasks_[task], shares[task], curves[task](shares[task])).time_s;
        return sum_s;
    }

    /// Tasks may overlap, but no run is shorter than its longest task or than the work of its busiest device.
    double least_cost_s(const BalancedShares& shares) {
        Work all{scenario_.platform.devices.size()};
        double longest_s = 0;
        for (std::size_t task = 0; task < tasks_.size(); ++task) {
            const Work own = forecast_.of(tasks_[task], shares[task]);
            longest_s = std::max(longest_s, own.time_s);
            all.add(own);
        }
        return std::max(longest_s, *std::max_element(all.busy_s.begin(), all.busy_s.end()));
    }

    bool has_trials_left() const {
        const bool is_large = events_ > most_events || launches_tried_ > most_launches_tried;
        return trials_.size() < (is_large ? trials_of_a_large_run : most_trials);
    }

    bool may_gain(double bound_s) const { return has_trials_left() && bound_s < (1 - least_gain) * best_->cost_s; }

    /// Shares that deal the same work-groups are simulated once.
    const Trial& run_trial(const BalancedShares& shares) {
        DealtGroups dealt;
        for (std::size_t task = 0; task < tasks_.size(); ++task) {
            for (const LaunchRuns& each : tasks_[task])
                add_dealt_groups(dealt, scenario_.workload.launches[each.launch], shares[task]);
        }
        const auto [entry, is_new] = trials_.try_emplace(std::move(dealt), Trial{shares});
        Trial& trial = entry->second;
        if (is_new) simulate(trial);
        if (best_ == nullptr || trial.cost_s < best_->cost_s) best_ = &trial;
        return trial;
    }

    void simulate(Trial& trial) {
        CommandGraph graph{program_, trial.shares};
        const Seconds limit =
            std::max(scenario_.time_limit, std::min(trial_overtime * scenario_.time_limit, longest_time_limit));
        if (graph.least_time() > limit) return;
        Simulation run{std::move(graph), nullptr, limit};
        trial.result = run.finish();
        events_ += trial.result.events;
        for (const LaunchSet& launches : tasks_) launches_tried_ += launches.size();
        trial.cost_s = cost_s_of(run, trial.result, scenario_, tasks_);
        if (trial.cost_s == HUGE_VAL) return;
        for (std::size_t task = 0; task < tasks_.size(); ++task)
            trial.seen.push_back(observe(run.balanced_times(task), tasks_[task], trial.shares[task]));
    }

    Observation observe(const BalancedTimes& times, const LaunchSet& launches, const Shares& shares) {
        PerDevice<double> busy_s;
        PerDevice<double> last_s;
        const double to_written = launches.front().runs / static_cast<double>(std::max<std::uint64_t>(times.runs, 1));
        for (const DeviceId device : shares.ids()) {
            busy_s.add(to_written * times.parts[device].value());
            last_s.add(to_written * times.last_parts[device].value());
        }
        const auto work_with = [&](const Slowdown& slowdown) { return forecast_.of(launches, shares, slowdown); };
        return {learn_slowdown(busy_s, work_with), last_s};
    }

    void search_from(const BalancedShares& start, const DeviceSet& devices) {
        const Trial* best = &correct(start, devices);
        std::vector<std::size_t> longest(best->seen.size());
        std::iota(longest.begin(), longest.end(), 0);
        std::stable_sort(longest.begin(), longest.end(), [&](std::size_t a, std::size_t b) {
            return best->seen[a].kernels_s() > best->seen[b].kernels_s();
        });
        longest.resize(std::min(longest.size(), most_polished_tasks));
        for (const std::size_t task : longest) best = &polish(*best, task, devices);
    }

    /// Simulates the shares, and plans again with the slowdowns that the runs showed, while that promises a gain.
    const Trial& correct(const BalancedShares& start, const DeviceSet& devices) {
        const Trial* trial = &run_trial(start);
        const Trial* best = trial;
        Curves curves(tasks_.size());
        for (int round = 0; round < most_corrections && !trial->seen.empty() && has_trials_left(); ++round) {
            for (std::size_t task = 0; task < tasks_.size(); ++task)
                curves[task].add(trial->shares[task], trial->seen[task].slowdown);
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
        Shares shares = start.shares[task];
        const std::size_t last_trial =
            std::min(trials_.size() + most_polishing_trials, most_trials - trials_for_a_scan);
        const ShareRank rank = [&](const Shares& own) {
            if (own == best->shares[task]) return std::log(best->cost_s);
            if (trials_.size() >= last_trial || !may_gain(best->cost_s - most_gain_s(*best, task, own)))
                return HUGE_VAL;
            BalancedShares all = best->shares;
            all[task] = own;
            const Trial& trial = run_trial(all);
            if (trial.cost_s < best->cost_s) best = &trial;
            return std::log(trial.cost_s);
        };
        trade_shares(shares, {scenario_, tasks_[task], devices}, rank, polishing_steps);
        return *best;
    }

    /// Other shares gain no more than if each launch were still ended by the same device, and no more than if the
    /// devices were slowed evenly throughout.
    double most_gain_s(const Trial& trial, std::size_t task, const Shares& other) {
        const Observation& seen = trial.seen[task];
        Slowdown hopeful = seen.slowdown;
        for (double& factor : hopeful) factor = std::max(factor * (1 - slowdown_doubt), std::min(factor, 1.0));
        const Work before = forecast_.of(tasks_[task], trial.shares[task], seen.slowdown);
        const Work after = forecast_.of(tasks_[task], other, hopeful);
        double by_same_devices_s = after.host_s;
        for (const DeviceId device : scenario_.devices) {
            if (seen.last_s[device] > 0)
                by_same_devices_s += seen.last_s[device] * after.busy_s[device] / before.busy_s[device];
        }
        return before.host_s + seen.kernels_s() - std::max(by_same_devices_s, after.time_s);
    }

    /// One device's heat can cost the others more than its work brings, which no slowdown of its own shows.
    void try_fewer_devices() {
        for (const DeviceSet& devices : device_sets(scenario_.devices)) {
            if (devices == scenario_.devices || !has_trials_left()) continue;
            const BalancedShares shares = plan(devices, Curves(tasks_.size()));
            if (may_gain(least_cost_s(shares))) search_from(shares, devices);
        }
    }

    /// Gives all the tasks the same shares, at even steps from the level ones towards each device alone.
    void scan_common_shares() {
        LaunchSet launches;
        for (const LaunchSet& own : tasks_) launches.insert(launches.end(), own.begin(), own.end());
        const ShareRank rank = [&](const Shares& shares) {
            const BalancedShares all(tasks_.size(), shares);
            return has_trials_left() && may_gain(least_cost_s(all)) ? std::log(run_trial(all).cost_s) : HUGE_VAL;
        };
        const Shares level = level_shares(forecast_, launches, scenario_.devices, no_slowdown);
        std::multimap<double, Shares> scanned{{rank(level), level}};
        for (const DeviceId device : scenario_.devices) {
            for (int point = 1; point <= scanned_points; ++point) {
                const double along = static_cast<double>(point) / scanned_points;
                Shares shares = level;
                for (double& share : shares) share *= 1 - along;
                shares[device] += along;
                round_shares(shares);
                scanned.emplace(rank(shares), shares);
            }
        }
        trade_shares(scanned.begin()->second, {scenario_, launches, scenario_.devices}, rank, steps_after_a_scan);
    }

    std::shared_ptr<const Program> program_;
    const Scenario& scenario_;
    std::vector<LaunchSet> tasks_;
    WorkForecast forecast_;
    std::map<DealtGroups, Trial> trials_;
    std::uint64_t events_ = 0;
    std::size_t launches_tried_ = 0;
    const Trial* best_ = nullptr;
};

}  // namespace

Balance balance(const std::shared_ptr<const Program>& program) {
    std::vector<LaunchSet> tasks = balanced_tasks(program->scenario());
    return tasks.empty() ? Balance{} : Balancer{program, std::move(tasks)}.run();
}

}  // namespace soctwin
