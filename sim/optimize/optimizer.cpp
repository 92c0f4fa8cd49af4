#include "sim/optimize/optimizer.hpp"

#include <set>

#include "sim/optimize/share_search.hpp"
#include "sim/optimize/trials.hpp"

namespace soctwin {
namespace {

using Points = ClockPoints;
using Devices = std::vector<DeviceId>;

/// With more, only each device alone, all together and all but one are started from.
constexpr std::size_t most_devices_for_every_set = 4;
constexpr int most_corrections = 3;
constexpr std::size_t polished_settings = 6;
/// Limits make the best clocks lie on a ridge, so up to this many combinations are all looked at.
constexpr std::size_t most_combinations = 2000;
constexpr std::size_t most_simulations = 6000;
/// How far a forecast may overstate a run: in time, and in energy near a run that it has learnt from or far from any.
constexpr double time_doubt = 0.003;
constexpr double near_energy_doubt = 0.015;
constexpr double far_energy_doubt = 0.06;
constexpr double peak_doubt_k = 1.5;

std::vector<Devices> device_sets(const SearchSpace& space) {
    const Devices& all = space.devices;
    std::vector<Devices> sets{all};
    if (space.keeps_split) return sets;
    if (all.size() > most_devices_for_every_set) {
        for (std::size_t i = 0; i < all.size(); ++i) {
            sets.push_back({all[i]});
            Devices& rest = sets.emplace_back(all);
            rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
        }
        return sets;
    }
    for (std::size_t members = 1; members + 1 < std::size_t{1} << all.size(); ++members) {
        Devices& set = sets.emplace_back();
        for (std::size_t i = 0; i < all.size(); ++i) {
            if ((members >> i & 1U) != 0) set.push_back(all[i]);
        }
    }
    return sets;
}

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
        for (const Devices& devices : device_sets(space_)) lines.push_back(start_line(devices));
        std::stable_sort(lines.begin(), lines.end(), [](const Line& a, const Line& b) { return a.bound < b.bound; });
        for (const Line& line : lines) {
            if (trials_.count() == 0 || line.bound < trials_.best_rank()) climb(line);
        }
        std::stable_sort(tuned_.begin(), tuned_.end(), [](const Tuned& a, const Tuned& b) { return a.rank < b.rank; });
        for (std::size_t i = 0; i < std::min(tuned_.size(), polished_settings); ++i) polish(tuned_[i], 0.032);
        return {trials_.best(), trials_.count()};
    }

private:
    /// One set of devices, and the clocks that look best for it.
    struct Line {
        Devices devices;
        std::vector<ClockId> clocks;
        Points start;
        double bound = HUGE_VAL;
    };

    struct Tuned {
        Setting setting;
        Devices devices;
        ForecastError error;
        double rank = HUGE_VAL;
    };

    Tuned plan(const Points& points, const Devices& devices, const ForecastError& error) {
        Tuned planned{{points, Shares(scenario_.platform.devices.size())}, devices, error};
        const Team team{scenario_, devices};
        planned.rank = plan_shares(planned.setting, team, forecast_, goal_, error);
        if (!space_.splits_each_kernel) return planned;
        for (const Launch& launch : scenario_.workload.launches) {
            planned.setting.kernel_shares[launch.kernel] = planned.setting.shares;
        }
        planned.rank = plan_shares(planned.setting, team, forecast_, goal_, error);
        return planned;
    }

    /// What was learnt, less the throttling and with every doubt in the setting's favour.
    ForecastError at_best(const ForecastError& learnt, double energy_doubt) const {
        return {PerDevice<double>(scenario_.platform.devices.size(), 1 - time_doubt),
                learnt.energy_factor * (1 - energy_doubt), learnt.peak_offset_k - peak_doubt_k};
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
    Line start_line(const Devices& devices) {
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
    Tuned tune(const Points& points, const Devices& devices, ForecastError error) {
        Tuned best;
        for (int round = 0; round < most_corrections; ++round) {
            Tuned next = plan(points, devices, error);
            if (round > 0 && next.rank > std::min(best.rank - 2e-4, trials_.best_rank() + 0.02)) break;
            next.rank = trials_.rank(next.setting);
            error = next.error = forecast_.learn(next.setting, trials_.run(next.setting).result);
            if (round == 0 || next.rank < best.rank) best = std::move(next);
        }
        if (goal_.objective != Objective::time) try_fastest_split(best);
        // Only a run shows whether another split would meet the limits.
        if (!goal_.is_met_by(trials_.run(best.setting).score())) polish(best, 0.064);
        return tuned_.emplace_back(std::move(best));
    }

    /// Using a device fully and not at all can cost nearly the same, and then only a run can choose.
    void try_fastest_split(Tuned& tuned) {
        Setting fastest{tuned.setting.points, tuned.setting.shares};
        plan_shares(fastest, {scenario_, tuned.devices}, forecast_, {Objective::time}, tuned.error);
        const Score bound = forecast_.of(fastest, at_best(tuned.error, near_energy_doubt)).score;
        if (goal_.rank(bound) > trials_.best_rank() || trials_.rank(fastest) >= tuned.rank) return;
        tuned = {fastest, tuned.devices, forecast_.learn(fastest, trials_.run(fastest).result), trials_.rank(fastest)};
    }

    void polish(Tuned& tuned, double longest_step) {
        const bool is_met = goal_.is_met_by(trials_.run(tuned.setting).score());
        ForecastError optimistic = tuned.error;
        for (double& slowdown : optimistic.slowdown) slowdown *= 0.99;
        optimistic.energy_factor *= 1 - (is_met ? 0.003 : near_energy_doubt);
        optimistic.peak_offset_k -= peak_doubt_k;
        const Ranking rank = [&](const Setting& setting) {
            const bool cannot_win = goal_.rank(forecast_.of(setting, optimistic).score) > trials_.best_rank();
            return cannot_win || trials_.count() >= most_simulations ? HUGE_VAL : trials_.rank(setting);
        };
        Setting traded = tuned.setting;
        const double reached =
            trade_shares(traded, {scenario_, tuned.devices}, rank, longest_step, is_met ? 5e-4 : 4e-3);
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

Optimum optimize(const Scenario& scenario, const Goal& goal, const SearchSpace& space) {
    if (scenario.workload.graph) return optimize_clocks(scenario, goal, space);
    return Search{scenario, goal, space}.run();
}

}  // namespace soctwin
