#include "cli/commands/sweep_summary.hpp"

#include <fmt/core.h>

#include <set>

#include "api/exploration/frame_limits.hpp"
#include "cli/commands/frame_options.hpp"
#include "cli/result_output.hpp"
#include "cli/trust_output.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"

namespace soctwin::cli {
namespace {

constexpr std::size_t shown_front_points = 10;
constexpr std::size_t shown_groups = 40;

/// Points as rows: a label, the axes and the results.
class PointTable {
public:
    explicit PointTable(const api::SweepResponse& sweep)
        : sweep_{sweep},
          table_{"l" + std::string(sweep.plan.design().axes().size() + (sweep.has_frames ? 5 : 3), 'r')} {
        std::vector<std::string> cells{""};
        for (const Axis& axis : sweep.plan.design().axes()) cells.push_back(axis.short_key());
        add_cost_headings(sweep.has_duration, cells);
        if (sweep.has_frames) add_frame_headings(cells);
        table_.add(cells);
    }

    void add(std::string_view label, std::size_t point) {
        const SweepRow row = sweep_.journal.row(point);
        const Score score = row.score();
        const auto with_spread = [&](const std::string& text, std::size_t value, std::size_t low) {
            if (std::isnan(row.figures.at(low)) || sweep_.has_duration) return text;
            return fmt::format("{} ({:+.0f} to {:+.0f} %)", text,
                               100 * (row.figures.at(low) / row.figures.at(value) - 1),
                               100 * (row.figures.at(low + 1) / row.figures.at(value) - 1));
        };
        std::vector<std::string> cells{std::string{label}};
        for (const Level& level : sweep_.plan.design().levels(point)) cells.push_back(level.label);
        const double peak_c = row.figures[SweepRow::peak_c];
        cells.insert(cells.end(), {with_spread(pace_text(score), SweepRow::time_s, SweepRow::time_low_s),
                                   with_spread(figure_text(score.cost(Objective::energy), Dimension::energy),
                                               SweepRow::energy_j, SweepRow::energy_low_j),
                                   std::isnan(peak_c) ? "-" : fmt::format("{:.0f} °C", peak_c)});
        if (sweep_.has_frames) add_frame_cells(score, cells);
        table_.add(cells);
    }

    std::string text() const { return table_.text(); }

private:
    const api::SweepResponse& sweep_;
    Table table_;
};

/// A sample may draw one point of the grid several times.
std::vector<std::size_t> without_repeats(const Design& design, const std::vector<std::size_t>& points) {
    std::set<std::vector<std::size_t>> seen;
    std::vector<std::size_t> distinct;
    for (const std::size_t point : points) {
        std::vector<std::size_t> positions(design.axes().size());
        for (std::size_t axis = 0; axis < positions.size(); ++axis) positions[axis] = design.position(point, axis);
        if (seen.insert(std::move(positions)).second) distinct.push_back(point);
    }
    return distinct;
}

std::string one_front_text(const api::SweepResponse& sweep) {
    const PointGroup& group = sweep.groups.front();
    PointTable best{sweep};
    for (const Objective objective : api::objectives_for(sweep.has_frames, sweep.has_duration)) {
        if (const auto point = group.best(objective)) best.add(name_of(objective), *point);
    }
    const std::vector<std::size_t> points = without_repeats(sweep.plan.design(), group.front);
    const std::size_t size = points.size();
    const std::size_t shown = std::min(size, shown_front_points);
    PointTable front{sweep};
    for (std::size_t i = 0; i < shown; ++i) front.add("", points[shown > 1 ? i * (size - 1) / (shown - 1) : 0]);
    return fmt::format("Best points\n{}\nPareto front of time and energy{}: {} point{}{}\n{}", best.text(),
                       sweep.has_duration ? " per iteration" : "", size, size == 1 ? "" : "s",
                       shown < size ? fmt::format(", {} shown", shown) : "", front.text());
}

std::string many_fronts_text(const api::SweepResponse& sweep) {
    std::vector<std::string> keys;
    for (const std::size_t axis : sweep.plan.per()) keys.push_back(sweep.plan.design().axes()[axis].key);
    const std::size_t shown = std::min(sweep.groups.size(), shown_groups);
    std::string text;
    for (const Objective objective : {Objective::time, Objective::energy, Objective::latency, Objective::sustained}) {
        if (!sweep.overall->best(objective) || (objective == Objective::latency && !sweep.has_frames)) continue;
        PointTable table{sweep};
        for (std::size_t i = 0; i < shown; ++i) {
            if (const auto point = sweep.groups[i].best(objective)) table.add("", *point);
        }
        text += fmt::format("{}{} {} each {}\n{}", text.empty() ? "" : "\n", best_text(objective, sweep.has_duration),
                            objective >= Objective::latency ? "for" : "on the Pareto front of", join(keys, " and "),
                            table.text());
        if (shown < sweep.groups.size()) text += fmt::format("  and {} more\n", sweep.groups.size() - shown);
    }
    return text;
}

/// Why a point that costs less may not be among the best.
std::string ranking_text(const api::SweepResponse& sweep) {
    if (!sweep.meets_limits()) return "No point is within the limits on frames, so the nearest compete.\n";
    if (sweep.limits.misses || !sweep.has_deadlines)
        return sweep.limits.any() ? "Only the points within the limits on frames compete.\n" : "";
    return fmt::format("Only the points that {}miss the fewest deadlines compete; --max-misses allows more.\n",
                       sweep.limits.any() ? "are within the limit and " : "");
}

std::string effects_text(const api::SweepResponse& sweep) {
    Table table{sweep.has_frames ? "lrrrr" : "lrrr"};
    std::vector<std::string> cells{""};
    add_cost_headings(sweep.has_duration, cells);
    if (sweep.has_frames) cells.emplace_back("99 % latency");
    table.add(cells);
    const auto effect_text = [](double fraction) { return std::isnan(fraction) ? "-" : change_text(fraction); };
    bool varies = false;
    for (std::size_t axis = 0; axis < sweep.effects.size(); ++axis) {
        if (sweep.plan.design().positions(axis) == 1) continue;
        varies = true;
        const AxisEffect& effect = sweep.effects[axis];
        cells = {sweep.plan.design().axes()[axis].key, effect_text(sweep.has_duration ? effect.sustained : effect.time),
                 effect_text(effect.energy), std::isnan(effect.peak_k) ? "-" : fmt::format("+{:.1f} K", effect.peak_k)};
        if (sweep.has_frames) cells.push_back(effect_text(effect.latency));
        table.add(cells);
    }
    if (!varies) return "";
    return "\nHow much each axis matters: its worst value over its best, on average\n" + table.text("  ") +
           (sweep.plan.design().is_grid()
                ? ""
                : "  A dash is an effect that is unknown, or too small for this many samples.\n");
}

std::string provenance_text(const api::SweepResponse& sweep) {
    std::string text;
    const std::vector<std::string>& assumed = sweep.provenance.trust.assumed;
    if (!assumed.empty()) text += "Rests on " + assumed_text(assumed) + "\n";
    std::vector<std::string> counts;
    for (const auto& [key, count] : sweep.outside) {
        counts.push_back(fmt::format("{} ({} point{})", key, count, count == 1 ? "" : "s"));
    }
    if (!counts.empty()) text += "Outside the calibrated range: " + join(counts) + "\n";
    return text.empty() ? text : "\n" + text;
}

}  // namespace

std::string sweep_summary(const api::SweepResponse& sweep) {
    std::vector<std::string> counts;
    for (const auto& [status, tally] : sweep.statuses) counts.push_back(fmt::format("{} {}", tally.count, status));
    const Design& design = sweep.plan.design();
    const std::string heading =
        fmt::format("{} point{} of a {} (simulated): {}\n", design.size(), design.size() == 1 ? "" : "s",
                    design.is_grid() ? "grid" : "Latin hypercube", join(counts));
    if (sweep.groups.empty()) return heading;
    const std::string too_hot =
        sweep.too_hot == 0
            ? ""
            : fmt::format("{} stayed over a thermal limit; the column 'cause' says how.\n", sweep.too_hot);
    return heading + too_hot + ranking_text(sweep) + "\n" +
           (sweep.plan.per().empty() ? one_front_text(sweep) : many_fronts_text(sweep)) + effects_text(sweep) +
           provenance_text(sweep);
}

}  // namespace soctwin::cli
