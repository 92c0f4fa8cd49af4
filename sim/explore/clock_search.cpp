#include "sim/explore/trials.hpp"

namespace soctwin {

Optimum optimize_clocks(const Scenario& scenario, const Goal& goal, const Freedom& freedom) {
    Trials trials{scenario, goal, true};
    const std::vector<std::size_t> clocks = freedom.clocks(scenario.platform);
    const auto size_of = [&](std::size_t clock) { return scenario.platform.clocks[clock].points.size(); };
    Setting top{scenario.conditions.requested_points};
    for (const std::size_t clock : clocks) top.points[clock] = size_of(clock) - 1;
    trials.run(top);
    for (double before = NAN; before != trials.best_rank();) {
        before = trials.best_rank();
        for (const std::size_t clock : clocks) {
            Setting moved = trials.best().setting;
            for (moved.points[clock] = 0; moved.points[clock] < size_of(clock); ++moved.points[clock])
                trials.run(moved);
        }
        // A limit can forbid every step of one clock, and still allow one up with another down.
        for (const std::size_t raised : clocks) {
            for (const std::size_t lowered : clocks) {
                Setting moved = trials.best().setting;
                if (++moved.points[raised] < size_of(raised) && moved.points[lowered]-- > 0) trials.run(moved);
            }
        }
    }
    return {trials.best(), trials.count()};
}

}  // namespace soctwin
