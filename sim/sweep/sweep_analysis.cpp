#include "sim/sweep/sweep_analysis.hpp"

#include <algorithm>
#include <boost/math/distributions/fisher_f.hpp>
#include <map>
#include <numeric>
#include <set>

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
/// A group is thinned to its contenders whenever it has gained this many points, so that its memory stays small.
constexpr std::size_t points_between_thinnings = 4096;
/// A sample's effect is withheld if chance alone would give one as large this often.
constexpr double most_chance = 0.05;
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

/// All but the peak are the logarithms of costs.
enum FittedFigure { log_time, log_energy, log_latency, log_sustained, peak, fitted_figures };
using Figures = std::array<double, fitted_figures>;

Figures figures_of(const Score& score) {
    const auto of = [&](Objective objective) { return std::log(score.cost(objective)); };
    return {of(Objective::time), of(Objective::energy), of(Objective::latency), of(Objective::sustained), score.peak_c};
}

/// Fits each figure as a sum of one term per axis. On a full grid the terms are the plain means; fitting also allows
/// for failed points and for a sample's chance correlations.
class AdditiveFit {
public:
    AdditiveFit(const Design& design, const Journal& journal) : design_{design}, journal_{journal} {
        for (std::size_t axis = 0; axis < design.axes().size(); ++axis) bins_.emplace_back(bin_count(design, axis));
        for (int round = 0; round < fitting_rounds; ++round) {
            for (std::size_t axis = 0; axis < bins_.size(); ++axis) refit(axis);
        }
    }

    bool is_known(std::size_t figure) const {
        return std::any_of(bins_.front().begin(), bins_.front().end(),
                           [&](const Bin& bin) { return bin.counts[figure] > 0; });
    }

    /// NaN if the figure is known in too few of the axis's bins, or if a sample cannot tell the range from chance.
    double range(std::size_t axis, std::size_t figure) const {
        std::vector<double> terms;
        for (const Bin& bin : bins_[axis]) {
            if (bin.counts[figure] > 0) terms.push_back(bin.terms[figure]);
        }
        if (terms.size() < std::min<std::size_t>(bins_[axis].size(), 2)) return NAN;
        const auto [least, most] = std::minmax_element(terms.begin(), terms.end());
        return design_.is_grid() || stands_out(axis, figure) ? *most - *least : NAN;
    }

private:
    struct Bin {
        Figures terms{};
        /// Of the residuals that are known.
        Figures sums{};
        Figures squares{};
        Figures counts{};
    };

    /// The F test of the axis's term against what the fit leaves unexplained.
    bool stands_out(std::size_t axis, std::size_t figure) const {
        const auto free_terms = [&](const std::vector<Bin>& bins) {
            return static_cast<double>(
                std::count_if(bins.begin(), bins.end(), [&](const Bin& bin) { return bin.counts[figure] > 0; }) - 1);
        };
        double points = 0;
        double sum = 0;
        double unexplained = 0;
        for (const Bin& bin : bins_[axis]) {
            points += bin.counts[figure];
            sum += bin.counts[figure] * bin.terms[figure];
            unexplained += bin.squares[figure];
        }
        double explained = 0;
        for (const Bin& bin : bins_[axis])
            explained += bin.counts[figure] * std::pow(bin.terms[figure] - sum / points, 2);
        double freedom = points - 1;
        for (const std::vector<Bin>& bins : bins_) freedom -= free_terms(bins);
        const double terms = free_terms(bins_[axis]);
        if (freedom < 1 || terms < 1) return false;
        return explained / terms >=
               unexplained / freedom * quantile(boost::math::fisher_f{terms, freedom}, 1 - most_chance);
    }

    Bin& bin_of(std::size_t point, std::size_t axis) {
        return bins_[axis][design_.position(point, axis) * bins_[axis].size() / design_.positions(axis)];
    }

    void refit(std::size_t axis) {
        for (Bin& bin : bins_[axis]) bin = {bin.terms};
        for (std::size_t point = 0; point < design_.size(); ++point) {
            Figures residuals = figures_of(journal_.score(point));
            for (std::size_t each = 0; each < bins_.size(); ++each) {
                const Figures& terms = bin_of(point, each).terms;
                for (std::size_t i = 0; i < residuals.size(); ++i) residuals[i] -= terms[i];
            }
            Bin& bin = bin_of(point, axis);
            for (std::size_t i = 0; i < residuals.size(); ++i) {
                if (!std::isfinite(residuals[i])) continue;
                bin.sums[i] += residuals[i];
                bin.squares[i] += residuals[i] * residuals[i];
                ++bin.counts[i];
            }
        }
        for (Bin& bin : bins_[axis]) {
            for (std::size_t i = 0; i < bin.terms.size(); ++i)
                bin.terms[i] += bin.sums[i] / std::max(bin.counts[i], 1.0);
        }
    }

    const Design& design_;
    const Journal& journal_;
    /// For each axis.
    std::vector<std::vector<Bin>> bins_;
};

bool changes_nothing_in_grid(const Design& design, const Journal& journal, std::size_t axis) {
    for (std::size_t point = 0; point < design.size(); ++point) {
        if (design.position(point, axis) > 0 &&
            !is_same(journal.score(point), journal.score(point - design.stride(axis))))
            return false;
    }
    return true;
}

bool changes_nothing_in_sample(const SweepPlan& plan, const Journal& journal, std::size_t axis) {
    const Design& design = plan.design();
    PointReader reader{plan};
    std::size_t probes = 0;
    for (std::size_t point = 0; point < design.size() && probes < no_effect_probes; ++point) {
        if (!journal.score(point).is_ok()) continue;
        std::vector<Level> levels = design.levels(point);
        const Level other = design.levels((point + 1) % design.size())[axis];
        if (other.label == levels[axis].label) continue;
        levels[axis] = other;
        if (!is_same(journal.score(point), run_point(reader, levels).score())) return false;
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

PointGroup::PointGroup(const Journal& journal, const std::vector<std::size_t>& points, const FrameLimits& limits) {
    std::vector<Score> scores;
    scores.reserve(points.size());
    for (const std::size_t point : points) scores.push_back(journal.score(point));
    // Until the end these are places among the points.
    std::vector<std::size_t> places(points.size());
    std::iota(places.begin(), places.end(), 0);
    places = most_punctual(scores, std::move(places), limits);
    for (const Objective objective : {Objective::latency, Objective::sustained}) {
        // Among equals the least energy wins.
        const auto figures = [&](std::size_t place) {
            return std::pair{scores[place].cost(objective), std::fmin(scores[place].cost(Objective::energy), HUGE_VAL)};
        };
        for (const std::size_t place : places) {
            if (!std::isfinite(scores[place].cost(objective))) continue;
            std::size_t& best = winners.try_emplace(objective, place).first->second;
            if (figures(place) < figures(best)) best = place;
        }
    }
    front = pareto_front(scores, std::move(places));
    for (const Objective objective : all_objectives) {
        if (const auto place = cheapest(scores, front, objective)) winners[objective] = *place;
    }
    for (std::size_t& place : front) place = points[place];
    for (auto& winner : winners) winner.second = points[winner.second];
}

std::optional<std::size_t> PointGroup::best(Objective objective) const {
    const auto found = winners.find(objective);
    return found != winners.end() ? std::optional{found->second} : std::nullopt;
}

std::vector<std::size_t> PointGroup::contenders() const {
    std::set<std::size_t> points{front.begin(), front.end()};
    for (const auto& winner : winners) points.insert(winner.second);
    return {points.begin(), points.end()};
}

PointGroup join_groups(const std::vector<PointGroup>& groups, const Journal& journal, const FrameLimits& limits) {
    std::vector<std::size_t> points;
    for (const PointGroup& group : groups) {
        for (const std::size_t point : group.contenders()) points.push_back(point);
    }
    std::sort(points.begin(), points.end());
    return {journal, points, limits};
}

std::vector<PointGroup> group_points(const SweepPlan& plan, const Journal& journal, const FrameLimits& limits) {
    struct Members {
        std::vector<std::size_t> points;
        std::size_t thinned_to = 0;
    };
    std::map<std::vector<std::size_t>, Members> all;
    std::vector<std::size_t> positions(plan.per().size());
    for (std::size_t point = 0; point < plan.design().size(); ++point) {
        if (!journal.score(point).is_ok()) continue;
        for (std::size_t i = 0; i < positions.size(); ++i) positions[i] = plan.design().position(point, plan.per()[i]);
        Members& members = all[positions];
        members.points.push_back(point);
        if (members.points.size() < 2 * members.thinned_to + points_between_thinnings) continue;
        members.points = PointGroup{journal, members.points, limits}.contenders();
        members.thinned_to = members.points.size();
    }
    std::vector<PointGroup> groups;
    groups.reserve(all.size());
    for (const auto& entry : all) groups.emplace_back(journal, entry.second.points, limits);
    return groups;
}

std::vector<AxisEffect> axis_effects(const SweepPlan& plan, const Journal& journal) {
    const Design& design = plan.design();
    const AdditiveFit fit{design, journal};
    bool has_results = false;
    for (std::size_t point = 0; point < design.size() && !has_results; ++point)
        has_results = journal.score(point).is_ok();
    std::vector<AxisEffect> effects;
    for (std::size_t axis = 0; axis < design.axes().size(); ++axis) {
        const bool changes_nothing = has_results && design.positions(axis) > 1 &&
                                     (design.is_grid() ? changes_nothing_in_grid(design, journal, axis)
                                                       : changes_nothing_in_sample(plan, journal, axis));
        // Any effect that the fit finds for such an axis is chance.
        const auto of = [&](std::size_t figure) {
            return changes_nothing && fit.is_known(figure) ? 0 : fit.range(axis, figure);
        };
        effects.push_back({std::expm1(of(log_time)), std::expm1(of(log_energy)), std::expm1(of(log_latency)),
                           std::expm1(of(log_sustained)), of(peak), changes_nothing});
    }
    return effects;
}

}  // namespace soctwin
