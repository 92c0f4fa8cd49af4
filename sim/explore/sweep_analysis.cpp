#include "sim/explore/sweep_analysis.hpp"

#include <algorithm>
#include <map>

#include "sim/explore/sweep.hpp"

namespace soctwin {
namespace {

/// A sample's values are pooled, so that each pool's mean rests on several points.
constexpr std::size_t most_pools = 10;
constexpr std::size_t least_points_per_pool = 8;
constexpr int fitting_rounds = 5;
constexpr std::size_t inertness_probes = 24;

bool is_same(const Score& a, const Score& b) {
    const auto agree = [](double x, double y) { return !(std::abs(x - y) > 1e-9 * std::abs(x)); };
    return a.is_ok() == b.is_ok() && agree(a.time_s, b.time_s) && agree(a.energy_j, b.energy_j) &&
           agree(a.peak_c, b.peak_c);
}

std::size_t pool_count(const Design& design, std::size_t axis) {
    if (design.is_grid() || !design.axes()[axis].is_numeric()) return design.positions(axis);
    return std::min(design.positions(axis),
                    std::clamp<std::size_t>(design.size() / least_points_per_pool, 2, most_pools));
}

/// Fits the figure as a sum of one term per axis, and gives each term's range. On a full grid these
/// are the plain means; fitting also allows for failed points and for a sample's chance correlations.
template <typename Figure>
std::vector<double> term_ranges(const Design& design, const std::vector<Score>& scores, Figure figure) {
    std::vector<double> left(scores.size());
    std::transform(scores.begin(), scores.end(), left.begin(), figure);
    std::vector<std::vector<double>> terms(design.axes().size());
    std::vector<double> ranges(terms.size());
    for (int round = 0; round < fitting_rounds; ++round) {
        for (std::size_t axis = 0; axis < terms.size(); ++axis) {
            const std::size_t pools = pool_count(design, axis);
            const std::size_t positions = design.positions(axis);
            const auto pool_of = [&](std::size_t point) { return design.position(point, axis) * pools / positions; };
            std::vector<double> sums(pools);
            std::vector<double> counts(pools);
            for (std::size_t point = 0; point < left.size(); ++point) {
                if (!std::isfinite(left[point])) continue;
                sums[pool_of(point)] += left[point];
                counts[pool_of(point)] += 1;
            }
            terms[axis].resize(pools);
            double least = HUGE_VAL;
            double most = -HUGE_VAL;
            for (std::size_t pool = 0; pool < pools; ++pool) {
                if (counts[pool] == 0) continue;
                terms[axis][pool] += sums[pool] /= counts[pool];
                least = std::min(least, terms[axis][pool]);
                most = std::max(most, terms[axis][pool]);
            }
            for (std::size_t point = 0; point < left.size(); ++point) left[point] -= sums[pool_of(point)];
            ranges[axis] = std::max(most - least, 0.0);
        }
    }
    return ranges;
}

bool is_inert_in_grid(const Design& design, const std::vector<Score>& scores, std::size_t axis) {
    for (std::size_t point = 0; point < scores.size(); ++point) {
        if (design.position(point, axis) > 0 && !is_same(scores[point], scores[point - design.stride(axis)]))
            return false;
    }
    return true;
}

bool is_inert_in_sample(const SweepPlan& plan, const std::vector<Score>& scores, std::size_t axis) {
    const Design& design = plan.design();
    std::size_t probes = 0;
    for (std::size_t point = 0; point < scores.size() && probes < inertness_probes; ++point) {
        if (!scores[point].is_ok()) continue;
        std::vector<Level> levels = design.levels(point);
        const Level other = design.levels((point + 1) % scores.size())[axis];
        if (other.label == levels[axis].label) continue;
        levels[axis] = other;
        if (!is_same(scores[point], run_point(plan, levels).score())) return false;
        ++probes;
    }
    return probes > 0;
}

}  // namespace

std::vector<std::size_t> pareto_front(const std::vector<Score>& scores, std::vector<std::size_t> points) {
    points.erase(
        std::remove_if(points.begin(), points.end(), [&](std::size_t point) { return !scores[point].is_ok(); }),
        points.end());
    const auto figures = [&](std::size_t point) { return std::pair{scores[point].time_s, scores[point].energy_j}; };
    std::stable_sort(points.begin(), points.end(),
                     [&](std::size_t a, std::size_t b) { return figures(a) < figures(b); });
    std::vector<std::size_t> front;
    for (const std::size_t point : points) {
        const bool saves_energy = front.empty() || scores[point].energy_j < scores[front.back()].energy_j;
        if (saves_energy || figures(point) == figures(front.back())) front.push_back(point);
    }
    return front;
}

std::size_t PointGroup::best(const std::vector<Score>& scores, Objective objective) const {
    return *std::min_element(front.begin(), front.end(), [&](std::size_t a, std::size_t b) {
        return scores[a].cost(objective) < scores[b].cost(objective);
    });
}

std::vector<PointGroup> group_points(const SweepPlan& plan, const std::vector<Score>& scores) {
    std::map<std::vector<std::size_t>, std::vector<std::size_t>> members;
    std::vector<std::size_t> positions(plan.per().size());
    for (std::size_t point = 0; point < scores.size(); ++point) {
        if (!scores[point].is_ok()) continue;
        for (std::size_t i = 0; i < positions.size(); ++i) positions[i] = plan.design().position(point, plan.per()[i]);
        members[positions].push_back(point);
    }
    std::vector<PointGroup> groups;
    groups.reserve(members.size());
    for (auto& entry : members) groups.push_back({pareto_front(scores, std::move(entry.second))});
    return groups;
}

std::vector<AxisEffect> axis_effects(const SweepPlan& plan, const std::vector<Score>& scores) {
    const Design& design = plan.design();
    const auto time = term_ranges(design, scores, [](const Score& score) { return std::log(score.time_s); });
    const auto energy = term_ranges(design, scores, [](const Score& score) { return std::log(score.energy_j); });
    const auto peak = term_ranges(design, scores, [](const Score& score) { return score.peak_c; });
    const bool has_results =
        std::any_of(scores.begin(), scores.end(), [](const Score& score) { return score.is_ok(); });
    std::vector<AxisEffect> effects;
    for (std::size_t axis = 0; axis < time.size(); ++axis) {
        const bool is_inert =
            has_results && design.positions(axis) > 1 &&
            (design.is_grid() ? is_inert_in_grid(design, scores, axis) : is_inert_in_sample(plan, scores, axis));
        effects.push_back(is_inert ? AxisEffect{0, 0, 0, true}
                                   : AxisEffect{std::expm1(time[axis]), std::expm1(energy[axis]), peak[axis], false});
    }
    return effects;
}

}  // namespace soctwin
