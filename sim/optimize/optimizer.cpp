#include "sim/optimize/optimizer.hpp"

#include <numeric>
#include <set>

#include "sim/optimize/share_plan.hpp"
#include "sim/optimize/trials.hpp"
#include "workloads/description/task_graph.hpp"

namespace soctwin {
namespace {

using Points = ClockPoints;

/// A plan is simulated and corrected at most this often.
constexpr int most_corrections = 3;
/// In rank: a corrected plan is simulated only if it promises this gain, and comes this near the best run.
constexpr double least_corrected_gain = 2e-4;
constexpr double near_the_best = 0.02;
/// Limits make the best clocks lie on a ridge, so up to this many combinations are all looked at.
constexpr std::size_t most_combinations = 2000;
constexpr std::size_t most_simulations = 6000;

/// How far a forecast may overstate a run: in time, and in energy near a run that it has learnt from or far from any.
constexpr double time_doubt = 0.003;
constexpr double near_energy_doubt = 0.015;
constexpr double far_energy_doubt = 0.06;
constexpr double peak_doubt_k = 1.5;
/// The same for other shares at the very clocks of such a run.
constexpr double polish_time_doubt = 0.01;
constexpr double polish_energy_doubt = 0.003;

/// Throttling makes the cost jagged in the shares, so the best few settings are refined by runs.
constexpr std::size_t polished_settings = 6;
constexpr double final_polish_step = 0.032;
constexpr double finest_polish_step = 5e-4;
/// A setting outside the limits may have far to go, and its last digits do not matter.
constexpr double polish_step_towards_limits = 0.064;
constexpr double finest_step_outside_limits = 4e-3;

/// Heat only slows a run, so a forecast bounds what a setting can reach. The search climbs along the
/// clocks of each set of devices, and simulates only the settings whose bound beats the best so far.
class Search {
public:
    Search(const Scenario& scenario, const Goal& goal, const SearchSpace& space)
        : scenario_{scenario},
          goal_{goal},
          space_{space},
          forecast_{scenario},
          trials_{scenario, goal, space.keeps_split} {}

    Optimum run() {
        std::vector<Line> lines;
        const std::vector<DeviceSet> sets =
            space_.keeps_split ? std::vector<DeviceSet>{space_.devices} : device_sets(space_.devices);
        for (const DeviceSet& devices : sets) lines.push_back(start_line(devices));
        std::stable_sort(lines.begin(), lines.end(), [](const Line& a, const Line& b) { return a.bound < b.bound; });
        for (const Line& line : lines) {
            if (trials_.count() == 0 || line.bound < trials_.best_rank()) climb(line);
        }
        std::stable_sort(tuned_.begin(), tuned_.end(), [](const Tuned& a, const Tuned& b) { return a.rank < b.rank; });
        for (std::size_t i = 0; i < std::min(tuned_.size(), polished_settings); ++i)
            polish(tuned_[i], final_polish_step);
        return {trials_.best(), trials_.count()};
    }

private:
    /// One set of devices, and the clocks that look best for it.
    struct Line {
        DeviceSet devices;
        std::vector<ClockId> clocks;
        Points start;
        double bound = HUGE_VAL;
    };

    struct Tuned {
        Setting setting;
        DeviceSet devices;
        ForecastError error;
        double rank = HUGE_VAL;
    };

    Tuned plan(const Points& points, const DeviceSet& devices, const ForecastError& error) {
        Tuned planned{{points}, devices, error};
        planned.rank = plan_shares(planned.setting, devices, forecast_, goal_, error);
        if (space_.splits_each_kernel)
            planned.rank = plan_kernel_shares(planned.setting, devices, forecast_, goal_, error);
        return planned;
    }

    /// What was learnt, less the throttling and with every doubt in the setting's favour.
    ForecastError at_best(const ForecastError& learnt, double energy_doubt) const {
        return {Slowdown(scenario_.platform.devices.size(), 1 - time_doubt), learnt.energy_factor * (1 - energy_doubt),
                learnt.peak_offset_k - peak_doubt_k};
    }

    /// Every other point of each clock, and a step in two clocks at once.
    std::set<Points> around(const Points& centre, const std::vector<ClockId>& clocks) const {
        const auto size_of = [&](ClockId clock) { return scenario_.platform.clocks[clock].points.size(); };
        std::set<Points> found{centre};
        for (const ClockId clock : clocks) {
            for (std::size_t point = 0; point < size_of(clock); ++point) {
                Points moved = centre;
                moved[clock] = point;
                found.insert(moved);
                if (point + 1 != centre[clock] && point != centre[clock] + 1) continue;
                for (const ClockId other : clocks) {
                    for (const std::size_t beside : {centre[other] - 1, centre[other] + 1}) {
                        if (other == clock || beside >= size_of(other)) continue;
                        Points both = moved;
                        both[other] = beside;
                        found.insert(both);
                    }
                }
            }
        }
        return found;
    }

    /// Empty if there are too many.
    std::set<Points> every_combination(const Line& line) const {
        std::set<Points> found{line.start};
        for (const ClockId clock : line.clocks) {
            const std::size_t size = scenario_.platform.clocks[clock].points.size();
            if (found.size() * size > most_combinations) return {};
            for (Points points : std::set<Points>{found}) {
                for (points[clock] = 0; points[clock] < size; ++points[clock]) found.insert(points);
            }
        }
        return found;
    }

    /// An idle device rests at its lowest clock, unless it is the host.
    Line start_line(const DeviceSet& devices) {
        const Platform& platform = scenario_.platform;
        SearchSpace active{devices, space_.pinned_clocks};
        const auto host = platform.runtime.host;
        if (host && std::count(space_.devices.begin(), space_.devices.end(), *host) > 0)
            active.devices.push_back(*host);
        Line line{devices, active.clocks(platform), scenario_.conditions.requested_points};
        for (const ClockId clock : space_.clocks(platform)) line.start[clock] = 0;
        for (const ClockId clock : line.clocks) line.start[clock] = platform.clocks[clock].top();
        std::set<Points> seen;
        for (Points centre; centre != line.start;) {
            centre = line.start;
            for (const Points& points : around(centre, line.clocks)) {
                if (!seen.insert(points).second) continue;
                const double bound = plan(points, devices, at_best({}, far_energy_doubt)).rank;
                if (bound >= line.bound) continue;
                line.bound = bound;
                line.start = points;
            }
        }
        return line;
    }

    /// Simulates the planned shares, learns what heat does to each device, and plans again.
    Tuned tune(const Points& points, const DeviceSet& devices, ForecastError error) {
        Tuned best;
        for (int round = 0; round < most_corrections; ++round) {
            Tuned next = plan(points, devices, error);
            if (round > 0 &&
                next.rank > std::min(best.rank - least_corrected_gain, trials_.best_rank() + near_the_best))
                break;
            next.rank = trials_.rank(next.setting);
            error = next.error = forecast_.learn(next.setting, trials_.run(next.setting).result);
            if (round == 0 || next.rank < best.rank) best = std::move(next);
        }
        if (goal_.objective != Objective::time) try_fastest_split(best);
        // Only a run shows whether another split would meet the limits.
        if (!goal_.is_met_by(trials_.run(best.setting).score())) polish(best, polish_step_towards_limits);
        return tuned_.emplace_back(std::move(best));
    }

    /// Using a device fully and not at all can cost nearly the same, and then only a run can choose.
    void try_fastest_split(Tuned& tuned) {
        Setting fastest{tuned.setting.points, tuned.setting.shares};
        plan_shares(fastest, tuned.devices, forecast_, {Objective::time}, tuned.error);
        const Score bound = forecast_.of(fastest, at_best(tuned.error, near_energy_doubt));
        if (goal_.rank(bound) > trials_.best_rank() || trials_.rank(fastest) >= tuned.rank) return;
        tuned = {fastest, tuned.devices, forecast_.learn(fastest, trials_.run(fastest).result), trials_.rank(fastest)};
    }

    void polish(Tuned& tuned, double longest_step) {
        const bool is_met = goal_.is_met_by(trials_.run(tuned.setting).score());
        ForecastError optimistic = tuned.error;
        for (double& slowdown : optimistic.slowdown) slowdown *= 1 - polish_time_doubt;
        optimistic.energy_factor *= 1 - (is_met ? polish_energy_doubt : near_energy_doubt);
        optimistic.peak_offset_k -= peak_doubt_k;
        const auto rank = [&](const Setting& setting) {
            const bool cannot_win = goal_.rank(forecast_.of(setting, optimistic)) > trials_.best_rank();
            return cannot_win || trials_.count() >= most_simulations ? HUGE_VAL : trials_.rank(setting);
        };
        Setting traded = tuned.setting;
        const double reached = polish_shares(traded, tuned.devices, forecast_, rank,
                                             {longest_step, is_met ? finest_polish_step : finest_step_outside_limits});
        if (reached >= tuned.rank) return;
        tuned.rank = reached;
        tuned.setting = std::move(traded);
    }

    void climb(const Line& line) {
        Tuned best = tune(line.start, line.devices, {});
        std::set<Points> tried{line.start};
        std::set<Points> anywhere = goal_.has_limits() ? every_combination(line) : std::set<Points>{};
        for (Points centre; centre != best.setting.points;) {
            centre = best.setting.points;
            const ForecastError optimistic = at_best(best.error, near_energy_doubt);
            std::set<Points> near = around(centre, line.clocks);
            if (goal_.is_met_by(trials_.best().score())) near.merge(anywhere);
            std::multimap<double, Points> by_bound;
            for (const Points& points : near) {
                if (tried.count(points) == 0) by_bound.emplace(plan(points, line.devices, optimistic).rank, points);
            }
            for (const auto& [bound, points] : by_bound) {
                if (bound > trials_.best_rank() || trials_.count() >= most_simulations) break;
                tried.insert(points);
                Tuned next = tune(points, line.devices, best.error);
                if (next.rank < best.rank) best = std::move(next);
            }
        }
    }

    const Scenario& scenario_;
    const Goal& goal_;
    const SearchSpace& space_;
    Forecast forecast_;
    Trials trials_;
    std::vector<Tuned> tuned_;
};

}  // namespace

bool is_like_a_plain_workload(const Scenario& scenario) {
    if (scenario.duration || !scenario.workload.programs.empty() || scenario.workload.has_layers()) return false;
    const auto graph = task_graph_of(scenario.workload);
    const Application& application = graph->applications.front();
    return graph->is_one_task() && graph->follows_split(application.tasks.front()) && !application.deadline;
}

Optimum optimize(const Scenario& scenario, const Goal& goal, const SearchSpace& space) {
    if (!space.keeps_split && mapped_network(scenario.workload, *task_graph_of(scenario.workload)) != nullptr)
        return optimize_mapping(scenario, goal, space);
    Optimum optimum = is_like_a_plain_workload(scenario) ? Search{scenario, goal, space}.run()
                                                         : optimize_graph(scenario, goal, space);
    // A share that comes to no work-group is none.
    Setting tidied = optimum.best.setting;
    if (space.keeps_split || !tidied.kernel_shares.empty() || !optimum.best.score().is_ok()) return optimum;
    for (const DeviceId device : tidied.shares.ids()) {
        if (optimum.best.result.devices.at(scenario.platform.devices[device].name).work_groups == 0)
            tidied.shares[device] = 0;
    }
    const double sum = std::accumulate(tidied.shares.begin(), tidied.shares.end(), 0.0);
    if (sum == 0 || tidied.shares == optimum.best.setting.shares) return optimum;
    for (double& share : tidied.shares) share /= sum;
    round_shares(tidied.shares);
    if (Choice other = try_setting(scenario, tidied);
        goal.rank(other.score()) <= goal.rank(optimum.best.score()) + 1e-9)
        optimum.best = std::move(other);
    return optimum;
}

}  // namespace soctwin
