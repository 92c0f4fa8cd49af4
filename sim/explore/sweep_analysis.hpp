#pragma once

#include "sim/explore/score.hpp"
#include "sim/explore/sweep_plan.hpp"

namespace soctwin {

/// Those of `points` that no other of them beats in time or energy without losing in the other, fastest first.
std::vector<std::size_t> pareto_front(const std::vector<Score>& scores, std::vector<std::size_t> points);

/// The points that are compared with each other: all, or those that agree on the plan's `per` axes.
struct PointGroup {
    /// Never empty, since a group with no finished point is left out.
    std::vector<std::size_t> front;

    std::size_t best(const std::vector<Score>& scores, Objective objective) const;
};

std::vector<PointGroup> group_points(const SweepPlan& plan, const std::vector<Score>& scores);

/// How far apart an axis's best and worst values are, with the other axes averaged out.
struct AxisEffect {
    /// As fractions: 1 means that the worst value takes twice as long as the best.
    double time = 0;
    double energy = 0;
    double peak_k = 0;
    /// Whether changing it alone changed no result anywhere.
    bool is_inert = false;
};

/// One per axis. Since no two points of a sample differ in one axis alone, a few more are simulated.
std::vector<AxisEffect> axis_effects(const SweepPlan& plan, const std::vector<Score>& scores);

}  // namespace soctwin
