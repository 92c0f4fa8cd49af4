#include <limits>

#include "sim/optimize/share_plan.hpp"
#include "sim/optimize/trials.hpp"

namespace soctwin {
namespace {

/// The forecast knows nothing of other tasks, so the shares may have far to go.
constexpr ShareSteps polishing_steps{0.25, 1e-3};
/// How many operating points one clock may give up for some of another.
constexpr int longest_trade = 2;

/// Tasks overlap and wait, so no forecast bounds a task graph's run. Here it only proposes shares.
class GraphSearch {
public:
    GraphSearch(const Scenario& scenario, const Goal& goal, const SearchSpace& space)
        : platform_{scenario.platform},
          goal_{goal},
          guide_{goal},
          space_{space},
          balanced_tasks_{balanced_tasks(scenario).size()},
          clocks_{space.clocks(platform_)},
          has_long_runs_{scenario.duration || !scenario.workload.programs.empty()},
          top_{scenario.conditions.requested_points},
          forecast_{scenario},
          trials_{scenario, goal, space.keeps_split} {
        for (const ClockId clock : clocks_) top_[clock] = platform_.clocks[clock].top();
    }

    Optimum run() {
        trials_.run({top_});
        search();
        if (goal_.frames.lateness(trials_.best().score()) > std::pair{0.0, 0.0}) {
            // Where every frame is late, the count of misses shows no way out, but the latency does.
            guide_ = {Objective::latency, {}, {}, {}, {{}, std::numeric_limits<std::uint32_t>::max()}};
            search();
            guide_ = goal_;
            refine(trials_.best().setting);
        }
        return {trials_.best(), trials_.count()};
    }

private:
    using SettingAt = std::function<Setting(const ClockPoints&)>;

    double rank(const Setting& setting) { return guide_.rank(trials_.run(setting).score()); }

    void search() {
        if (space_.keeps_split) {
            refine({top_});
            return;
        }
        Setting best;
        for (const DeviceSet& devices : device_sets(space_.devices)) {
            const SettingAt planned = [&](const ClockPoints& points) { return plan(points, devices); };
            const Setting found = has_long_runs_ ? trade_clocks(top_, planned) : scan_each_clock(top_, planned);
            if (best.points.empty() || rank(found) < rank(best)) best = found;
        }
        best = refine(best);
        // The scenario's balanced split gives each task its own shares, which no common ones may match.
        if (balanced_tasks_ < 2) return;
        scan_with_balanced_split(best.points);
        scan_with_balanced_split(top_);
    }

    /// Improves the shares and the clocks in turn.
    Setting refine(Setting best) {
        if (best.shares.empty() && !space_.keeps_split) return scan_with_balanced_split(best.points);
        for (double before = NAN; before != rank(best);) {
            before = rank(best);
            if (!best.shares.empty())
                polish_shares(
                    best, space_.devices, forecast_, [&](const Setting& trial) { return rank(trial); },
                    polishing_steps);
            const SettingAt with_its_shares = [&](const ClockPoints& points) {
                return Setting{points, best.shares, best.kernel_shares};
            };
            best = has_long_runs_ ? trade_clocks(best.points, with_its_shares)
                                  : scan_clock_pairs(best.points, with_its_shares);
        }
        return best;
    }

    /// Each try takes many runs, so this moves one clock at a time.
    Setting scan_with_balanced_split(const ClockPoints& start) {
        return scan_each_clock(start, [](const ClockPoints& points) { return Setting{points}; });
    }

    Setting plan(const ClockPoints& points, const DeviceSet& devices) {
        Setting setting{points};
        // The forecast is of the workload as it is written, and so cannot judge the limits of a longer run.
        const Goal aim = !has_long_runs_
                             ? guide_
                             : Goal{guide_.objective == Objective::sustained ? Objective::time : guide_.objective};
        plan_shares(setting, devices, forecast_, aim, {});
        if (space_.splits_each_kernel) plan_kernel_shares(setting, devices, forecast_, aim, {});
        return setting;
    }

    /// Tries every combination of the points of two clocks, which may be one and the same.
    void scan(ClockId first, ClockId second, const SettingAt& setting_at, Setting& best) {
        ClockPoints points = best.points;
        const std::size_t rows = first == second ? 1 : platform_.clocks[first].points.size();
        for (std::size_t row = 0; row < rows; ++row) {
            points[first] = row;
            for (points[second] = 0; points[second] <= platform_.clocks[second].top(); ++points[second]) {
                Setting trial = setting_at(points);
                if (rank(trial) < rank(best)) best = std::move(trial);
            }
        }
    }

    /// Moves one clock at a time, until none helps.
    Setting scan_each_clock(const ClockPoints& start, const SettingAt& setting_at) {
        Setting best = setting_at(start);
        for (ClockPoints before; before != best.points;) {
            before = best.points;
            for (const ClockId clock : clocks_) scan(clock, clock, setting_at, best);
        }
        return best;
    }

    /// Lowers one clock, and raises the other for as long as that helps.
    void trade(ClockId raised, ClockId lowered, const SettingAt& setting_at, Setting& best) {
        ClockPoints start = best.points;
        for (int step = 0; step < longest_trade && start[lowered] > 0; ++step) {
            --start[lowered];
            double last_rank = HUGE_VAL;
            for (ClockPoints points = start; ++points[raised] <= platform_.clocks[raised].top();) {
                Setting trial = setting_at(points);
                const double trial_rank = rank(trial);
                if (trial_rank >= std::exchange(last_rank, trial_rank)) break;
                if (trial_rank < rank(best)) best = std::move(trial);
            }
        }
    }

    /// Under a limit, one clock may rise only if another falls.
    Setting trade_clocks(const ClockPoints& start, const SettingAt& setting_at) {
        Setting best = scan_each_clock(start, setting_at);
        for (ClockPoints before; before != best.points;) {
            before = best.points;
            for (const ClockId raised : clocks_) {
                for (const ClockId lowered : clocks_) {
                    if (raised != lowered) trade(raised, lowered, setting_at, best);
                }
            }
        }
        return best;
    }

    /// Missed deadlines cut the clocks' plane into islands, which steps along one clock do not connect.
    Setting scan_clock_pairs(const ClockPoints& start, const SettingAt& setting_at) {
        Setting best = setting_at(start);
        for (ClockPoints before; before != best.points;) {
            before = best.points;
            for (std::size_t first = 0; first < clocks_.size(); ++first) {
                for (std::size_t second = first; second < clocks_.size(); ++second)
                    scan(clocks_[first], clocks_[second], setting_at, best);
            }
        }
        return best;
    }

    const Platform& platform_;
    const Goal& goal_;
    /// What the search steers by. The answer is always the best run by `goal_`.
    Goal guide_;
    const SearchSpace& space_;
    std::size_t balanced_tasks_;
    std::vector<ClockId> clocks_;
    /// Such runs take too long to try every pair of clocks.
    bool has_long_runs_;
    ClockPoints top_;
    Forecast forecast_;
    Trials trials_;
};

}  // namespace

Optimum optimize_graph(const Scenario& scenario, const Goal& goal, const SearchSpace& space) {
    return GraphSearch{scenario, goal, space}.run();
}

}  // namespace soctwin
