#include "sim/sweep/sweep_analysis.hpp"

#include <algorithm>
#include <map>

#include "sim/sweep/sweep.hpp"

namespace soctwin {
namespace {

/// A sample's values are put in bins, so that each bin's mean rests on several points.
constexpr std::size_t most_bins = 10;
constexpr std::size_t least_points_per_bin = 8;
/// Backfitting is exact after one round on a full grid; the other rounds serve samples and failed points.
constexpr int fitting_rounds = 5;
/// The pairs of points that must agree before a sampled axis is said to change nothing.
constexpr std::size_t no_effect_probes = 24;
/// Two figures that differ by less than this fraction differ only by rounding.
constexpr double figure_rounding = 1e-9;

bool is_same(const Score& a, const Score& b) {
    const auto agree = [](double x, double y) {
        return std::isnan(x) ? std::isnan(y) : std::abs(x - y) <= figure_rounding * std::abs(x);
    };
    return agree(a.time_s, b.time_s) && agree(a.energy_j, b.energy_j) && agree(a.peak_c, b.peak_c) &&
           agree(a.latency_s, b.latency_s) && agree(a.missed_deadlines, b.missed_deadlines) &&
           agree(a.iterations, b.iterations);
}

std::size_t bin_count(const Design& design, std::size_t axis) {
    if (design.is_grid() || !design.axes()[axis].is_numeric()) return design.positions(axis);
    return std::min(design.positions(axis),
                    std::clamp<std::size_t>(design.size() / least_points_per_bin, 2, most_bins));
}

/// Fits the figure as a sum of one term per axis, and gives each term's range. On a full grid these
/// are the plain means; fitting also allows for failed points and for a sample's chance correlations.
template <typename Figure>
std::vector<double> term_ranges(const Design& design, const std::vector<Score>& scores, Figure figure) {
    std::vector<double> residuals(scores.size());
    std::transform(scores.begin(), scores.end(), residuals.begin(), figure);
    std::vector<std::vector<double>> terms(design.axes().size());
    std::vector<double> ranges(terms.size());
    for (int round = 0; round < fitting_rounds; ++round) {
        for (std::size_t axis = 0; axis < terms.size(); ++axis) {
            const std::size_t bins = bin_count(design, axis);
            const std::size_t positions = design.positions(axis);
            const auto bin_of = [&](std::size_t point) { return design.position(point, axis) * bins / positions; };
            std::vector<double> sums(bins);
            std::vector<double> counts(bins);
            for (std::size_t point = 0; point < residuals.size(); ++point) {
                if (!std::isfinite(residuals[point])) continue;
                sums[bin_of(point)] += residuals[point];
                counts[bin_of(point)] += 1;
            }
            terms[axis].resize(bins);
            double least = HUGE_VAL;
            double most = -HUGE_VAL;
            std::size_t known = 0;
            for (std::size_t bin = 0; bin < bins; ++bin) {
                if (counts[bin] == 0) continue;
                ++known;
                terms[axis][bin] += sums[bin] /= counts[bin];
                least = std::min(least, terms[axis][bin]);
                most = std::max(most, terms[axis][bin]);
            }
            for (std::size_t point = 0; point < residuals.size(); ++point) residuals[point] -= sums[bin_of(point)];
            ranges[axis] = known >= std::min<std::size_t>(bins, 2) ? most - least : NAN;
        }
    }
    return ranges;
}

bool changes_nothing_in_grid(const Design& design, const std::vector<Score>& scores, std::size_t axis) {
    for (std::size_t point = 0; point < scores.size(); ++point) {
        if (design.position(point, axis) > 0 && !is_same(scores[point], scores[point - design.stride(axis)]))
            return false;
    }
    return true;
}

bool changes_nothing_in_sample(const SweepPlan& plan, const std::vector<Score>& scores, std::size_t axis) {
    const Design& design = plan.design();
    std::size_t probes = 0;
    for (std::size_t point = 0; point < scores.size() && probes < no_effect_probes; ++point) {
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
    const auto figures = [&](std::size_t point) {
        return std::pair{scores[point].cost(Objective::time),
                         std::fmin(scores[point].cost(Objective::energy), HUGE_VAL)};
    };
    std::stable_sort(points.begin(), points.end(),
                     [&](std::size_t a, std::size_t b) { return figures(a) < figures(b); });
    std::vector<std::size_t> front;
    for (const std::size_t point : points) {
        const bool saves_energy = front.empty() || figures(point).second < figures(front.back()).second;
        if (saves_energy || figures(point) == figures(front.back())) front.push_back(point);
    }
    return front;
}

PointGroup::PointGroup(const std::vector<Score>& scores, std::vector<std::size_t> points, const FrameLimits& limits) {
    points = most_punctual(scores, std::move(points), limits);
    for (const Objective objective : {Objective::latency, Objective::sustained}) {
        // Among equals the least energy wins.
        const auto figures = [&](std::size_t point) {
            return std::pair{scores[point].cost(objective), std::fmin(scores[point].cost(Objective::energy), HUGE_VAL)};
        };
        for (const std::size_t point : points) {
            if (!std::isfinite(scores[point].cost(objective))) continue;
            std::size_t& best = best_off_front.try_emplace(objective, point).first->second;
            if (figures(point) < figures(best)) best = point;
        }
    }
    front = pareto_front(scores, std::move(points));
}

std::optional<std::size_t> PointGroup::best(const std::vector<Score>& scores, Objective objective) const {
    const auto found = best_off_front.find(objective);
    return found != best_off_front.end() ? found->second : cheapest(scores, front, objective);
}

PointGroup join_groups(const std::vector<PointGroup>& groups, const std::vector<Score>& scores,
                       const FrameLimits& limits) {
    std::vector<std::size_t> points;
    for (const PointGroup& group : groups) {
        points.insert(points.end(), group.front.begin(), group.front.end());
        for (const auto& best : group.best_off_front) points.push_back(best.second);
    }
    std::sort(points.begin(), points.end());
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return {scores, std::move(points), limits};
}

std::vector<PointGroup> group_points(const SweepPlan& plan, const std::vector<Score>& scores,
                                     const FrameLimits& limits) {
    std::map<std::vector<std::size_t>, std::vector<std::size_t>> members;
    std::vector<std::size_t> positions(plan.per().size());
    for (std::size_t point = 0; point < scores.size(); ++point) {
        if (!scores[point].is_ok()) continue;
        for (std::size_t i = 0; i < positions.size(); ++i) positions[i] = plan.design().position(point, plan.per()[i]);
        members[positions].push_back(point);
    }
    std::vector<PointGroup> groups;
    groups.reserve(members.size());
    for (auto& entry : members) groups.emplace_back(scores, std::move(entry.second), limits);
    return groups;
}

std::vector<AxisEffect> axis_effects(const SweepPlan& plan, const std::vector<Score>& scores) {
    const Design& design = plan.design();
    const auto ranges_of = [&](Objective objective) {
        return term_ranges(design, scores, [objective](const Score& score) { return std::log(score.cost(objective)); });
    };
    const auto time = ranges_of(Objective::time);
    const auto energy = ranges_of(Objective::energy);
    const auto latency = ranges_of(Objective::latency);
    const auto sustained = ranges_of(Objective::sustained);
    const auto peak = term_ranges(design, scores, [](const Score& score) { return score.peak_c; });
    const bool has_results =
        std::any_of(scores.begin(), scores.end(), [](const Score& score) { return score.is_ok(); });
    std::vector<AxisEffect> effects;
    for (std::size_t axis = 0; axis < time.size(); ++axis) {
        const bool changes_nothing = has_results && design.positions(axis) > 1 &&
                                     (design.is_grid() ? changes_nothing_in_grid(design, scores, axis)
                                                       : changes_nothing_in_sample(plan, scores, axis));
        // Any effect that the fit finds for such an axis is chance.
        const auto of = [&](const std::vector<double>& ranges) {
            return changes_nothing && !std::isnan(ranges[axis]) ? 0 : ranges[axis];
        };
        effects.push_back({std::expm1(of(time)), std::expm1(of(energy)), std::expm1(of(latency)),
                           std::expm1(of(sustained)), of(peak), changes_nothing});
    }
    return effects;
}

}  // namespace soctwin
