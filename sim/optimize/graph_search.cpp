#include "sim/optimize/share_plan.hpp"
#include "sim/optimize/trials.hpp"

namespace soctwin {
namespace {

/// The forecast knows nothing of other tasks, so the shares may have far to go.
constexpr ShareSteps polishing_steps{0.25, 1e-3};

/// Tasks overlap and wait, so no forecast bounds a task graph's run. Here it only proposes shares.
class GraphSearch {
public:
    GraphSearch(const Scenario& scenario, const Goal& goal, const SearchSpace& space)
        : platform_{scenario.platform},
          goal_{goal},
          space_{space},
          clocks_{space.clocks(platform_)},
          top_{scenario.conditions.requested_points},
          forecast_{scenario},
          trials_{scenario, goal, space.keeps_split} {
        for (const ClockId clock : clocks_) top_[clock] = platform_.clocks[clock].top();
    }

    Optimum run() {
        trials_.run({top_});
        if (space_.keeps_split) {
            scan_clock_pairs(top_, [](const ClockPoints& points) { return Setting{points}; });
        } else {
            search_shares();
        }
        return {trials_.best(), trials_.count()};
    }

private:
    using SettingAt = std::function<Setting(const ClockPoints&)>;

    void search_shares() {
        // Each task has its own shares under the scenario's balanced split, which no common shares may match.
        const SettingAt balanced = [](const ClockPoints& points) { return Setting{points}; };
        scan_each_clock(top_, balanced);
        Setting best;
        for (const DeviceSet& devices : device_sets(space_.devices)) {
            const Setting found =
                scan_each_clock(top_, [&](const ClockPoints& points) { return plan(points, devices); });
            if (best.points.empty() || trials_.rank(found) < trials_.rank(best)) best = found;
        }
        for (double before = HUGE_VAL; trials_.rank(best) < before;) {
            before = trials_.rank(best);
            polish_shares(
                best, space_.devices, forecast_, [&](const Setting& trial) { return trials_.rank(trial); },
                polishing_steps);
            best = scan_clock_pairs(best.points, [&](const ClockPoints& points) {
                return Setting{points, best.shares, best.kernel_shares};
            });
        }
        scan_each_clock(best.points, balanced);
    }

    Setting plan(const ClockPoints& points, const DeviceSet& devices) {
        Setting setting{points};
        plan_shares(setting, devices, forecast_, goal_, {});
        if (space_.splits_each_kernel) plan_kernel_shares(setting, devices, forecast_, goal_, {});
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
                if (trials_.rank(trial) < trials_.rank(best)) best = std::move(trial);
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
    const SearchSpace& space_;
    std::vector<ClockId> clocks_;
    ClockPoints top_;
    Forecast forecast_;
    Trials trials_;
};

}  // namespace

Optimum optimize_graph(const Scenario& scenario, const Goal& goal, const SearchSpace& space) {
    return GraphSearch{scenario, goal, space}.run();
}

}  // namespace soctwin
