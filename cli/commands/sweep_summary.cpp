#include <fmt/core.h>

#include "cli/commands/frame_options.hpp"
#include "cli/commands/sweep_report.hpp"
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
    explicit PointTable(const SweepReport& report)
        : report_{report},
          table_{"l" + std::string(report.plan.design().axes().size() + (report.has_frames ? 5 : 3), 'r')} {
        std::vector<std::string> cells{""};
        for (const Axis& axis : report.plan.design().axes()) {
            const std::string_view devices = "platform.devices.";
            cells.push_back(starts_with(axis.key, devices) ? axis.key.substr(devices.size()) : axis.key);
        }
        cells.insert(cells.end(), {"Time", "Energy", "Peak"});
        if (report.has_frames) add_frame_headings(cells);
        table_.add(cells);
    }

    void add(std::string_view label, std::size_t point) {
        const SweepRow row = report_.journal.row(point);
        const auto figure = [&](std::size_t value, std::size_t low, Dimension dimension) {
            const std::string text = figure_text(row.figures.at(value), dimension);
            if (std::isnan(row.figures.at(low))) return text;
            return fmt::format("{} ({:+.0f} to {:+.0f} %)", text,
                               100 * (row.figures.at(low) / row.figures.at(value) - 1),
                               100 * (row.figures.at(low + 1) / row.figures.at(value) - 1));
        };
        std::vector<std::string> cells{std::string{label}};
        for (const Level& level : report_.plan.design().levels(point)) cells.push_back(level.label);
        const double peak_c = row.figures[SweepRow::peak_c];
        cells.insert(cells.end(), {figure(SweepRow::time_s, SweepRow::time_low_s, Dimension::time),
                                   figure(SweepRow::energy_j, SweepRow::energy_low_j, Dimension::energy),
                                   std::isnan(peak_c) ? "-" : fmt::format("{:.0f} °C", peak_c)});
        if (report_.has_frames) add_frame_cells(row.score(), cells);
        table_.add(cells);
    }

    std::string text() const { return table_.text(); }

private:
    const SweepReport& report_;
    Table table_;
};

std::string one_front_text(const SweepReport& report) {
    const PointGroup& group = report.groups.front();
    PointTable best{report};
    for (const Objective objective : objectives_for(report.has_frames)) {
        if (const auto point = group.best(report.journal.scores(), objective)) best.add(name_of(objective), *point);
    }
    const std::size_t size = group.front.size();
    const std::size_t shown = std::min(size, shown_front_points);
    PointTable front{report};
    for (std::size_t i = 0; i < shown; ++i) front.add("", group.front[shown > 1 ? i * (size - 1) / (shown - 1) : 0]);
    return fmt::format("Best points\n{}\nPareto front of time and energy: {} point{}{}\n{}", best.text(), size,
                       size == 1 ? "" : "s", shown < size ? fmt::format(", {} shown", shown) : "", front.text());
}

std::string many_fronts_text(const SweepReport& report) {
    std::vector<std::string> keys;
    for (const std::size_t axis : report.plan.per()) keys.push_back(report.plan.design().axes()[axis].key);
    const std::size_t shown = std::min(report.groups.size(), shown_groups);
    std::string text;
    for (const Objective objective : {Objective::time, Objective::energy, Objective::latency}) {
        if (!report.overall->best(report.journal.scores(), objective)) continue;
        PointTable table{report};
        for (std::size_t i = 0; i < shown; ++i) {
            if (const auto point = report.groups[i].best(report.journal.scores(), objective)) table.add("", *point);
        }
        text += fmt::format("{}Least {} {} each {}\n{}", text.empty() ? "" : "\n", name_of(objective),
                            objective == Objective::latency ? "for" : "on the Pareto front of", join(keys, " and "),
                            table.text());
        if (shown < report.groups.size()) text += fmt::format("  and {} more\n", report.groups.size() - shown);
    }
    return text;
}

/// Why a point that costs less may not be among the best.
std::string ranking_text(const SweepReport& report) {
    if (!report.meets_limits()) return "No point is within the limits on frames, so the nearest compete.\n";
    if (report.limits.misses || !report.has_deadlines)
        return report.limits.any() ? "Only the points within the limits on frames compete.\n" : "";
    return fmt::format("Only the points that {}miss the fewest deadlines compete; --max-misses allows more.\n",
                       report.limits.any() ? "are within the limit and " : "");
}

std::string effects_text(const SweepReport& report) {
    Table table{report.has_frames ? "lrrrr" : "lrrr"};
    std::vector<std::string> cells{"", "Time", "Energy", "Peak"};
    if (report.has_frames) cells.emplace_back("99 % latency");
    table.add(cells);
    for (std::size_t axis = 0; axis < report.effects.size(); ++axis) {
        const AxisEffect& effect = report.effects[axis];
        cells = {report.plan.design().axes()[axis].key, change_text(effect.time), change_text(effect.energy),
                 std::isnan(effect.peak_k) ? "-" : fmt::format("+{:.1f} K", effect.peak_k)};
        if (report.has_frames) cells.push_back(change_text(effect.latency));
        table.add(cells);
    }
    return "How much each axis matters: its worst value over its best, on average\n" + table.text("  ");
}

std::string trust_text(const SweepReport& report) {
    std::string text;
    if (!report.assumed.empty()) text += "Rests on " + assumed_text(report.assumed) + "\n";
    std::vector<std::string> counts;
    for (const auto& [key, count] : report.outside) {
        counts.push_back(fmt::format("{} ({} point{})", key, count, count == 1 ? "" : "s"));
    }
    if (!counts.empty()) text += "Outside the calibrated range: " + join(counts) + "\n";
    return text.empty() ? text : "\n" + text;
}

}  // namespace

std::string sweep_summary(const SweepReport& report) {
    std::vector<std::string> counts;
    for (const auto& [status, tally] : report.statuses) counts.push_back(fmt::format("{} {}", tally.count, status));
    const Design& design = report.plan.design();
    const std::string heading = fmt::format("{} points of a {} (simulated): {}\n", design.size(),
                                            design.is_grid() ? "grid" : "Latin hypercube", join(counts));
    if (report.groups.empty()) return heading;
    return heading + ranking_text(report) + "\n" +
           (report.plan.per().empty() ? one_front_text(report) : many_fronts_text(report)) + "\n" +
           effects_text(report) + trust_text(report);
}

}  // namespace soctwin::cli
