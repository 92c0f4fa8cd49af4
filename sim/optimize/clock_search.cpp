#include "sim/optimize/trials.hpp"

namespace soctwin {

Optimum optimize_clocks(const Scenario& scenario, const Goal& goal, const SearchSpace& space) {
    Trials trials{scenario, goal, true};
    const std::vector<ClockId> clocks = space.clocks(scenario.platform);
    const auto size_of = [&](ClockId clock) { return scenario.platform.clocks[clock].points.size(); };
    Setting top{scenario.conditions.requested_points};
    for (const ClockId clock : clocks) top.points[clock] = size_of(clock) - 1;
    trials.run(top);
    for (double before = NAN; before != trials.best_rank();) {
        before = trials.best_rank();
        // Missed deadlines cut the clocks' plane into islands, which steps along one clock do not connect.
        for (std::size_t first = 0; first < clocks.size(); ++first) {
            for (std::size_t second = first; second < clocks.size(); ++second) {
                Setting moved = trials.best().setting;
                for (std::size_t cell = 0; cell < size_of(clocks[first]) * size_of(clocks[second]); ++cell) {
                    moved.points[clocks[first]] = cell / size_of(clocks[second]);
                    moved.points[clocks[second]] = cell % size_of(clocks[second]);
                    trials.run(moved);
                }
            }
        }
    }
    return {trials.best(), trials.count()};
}

}  // namespace soctwin
