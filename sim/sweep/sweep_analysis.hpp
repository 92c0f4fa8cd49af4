#pragma once

#include "sim/sweep/journal.hpp"
#include "sim/sweep/sweep_plan.hpp"
#include "sim/uncertainty/score.hpp"

namespace soctwin {

/// Those of `points` that no other of them beats in time or energy without losing in the other, fastest first.
/// With a duration they are those of one iteration. An energy that is unknown loses to any that is known.
std::vector<std::size_t> pareto_front(const std::vector<Score>& scores, std::vector<std::size_t> points);

/// The points that are compared with each other: all, or those that agree on the plan's `per` axes.
struct PointGroup {
    /// Of `points`, only those whose frames are least late compete. At least one must have finished.
    PointGroup(const Journal& journal, const std::vector<std::size_t>& points, const FrameLimits& limits);

    /// Absent if none of them has that figure.
    std::optional<std::size_t> best(Objective objective) const;
    /// The front and the winners, in order. No other of its points can matter in a larger group.
    std::vector<std::size_t> contenders() const;

    /// The Pareto front of time and energy, which is never empty.
    std::vector<std::size_t> front;
    /// Those with the least latency and the highest sustained rate need not be on the front.
    std::map<Objective, std::size_t> winners;
};

/// A group with no finished point is left out.
std::vector<PointGroup> group_points(const SweepPlan& plan, const Journal& journal, const FrameLimits& limits);

/// The best of all groups as one group. There must be one.
PointGroup join_groups(const std::vector<PointGroup>& groups, const Journal& journal, const FrameLimits& limits);

/// How far apart an axis's best and worst values are, with the other axes averaged out. NaN if a figure is known at
/// too few of them.
struct AxisEffect {
    /// As fractions: 1 means that the worst value takes twice as long as the best.
    double time = 0;
    double energy = 0;
    double latency = 0;
    double sustained = 0;
    double peak_k = 0;
    /// Whether changing it alone changed no result anywhere.
    bool changes_nothing = false;
};

/// One per axis. Since no two points of a sample differ in one axis alone, a few more are simulated.
std::vector<AxisEffect> axis_effects(const SweepPlan& plan, const Journal& journal);

}  // namespace soctwin
