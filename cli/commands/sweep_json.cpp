#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/commands/frame_options.hpp"
#include "cli/commands/sweep_report.hpp"

namespace soctwin::cli {
namespace {

/// Past this the document holds only the fronts, up to as many rows; the output file has every row.
constexpr std::size_t most_rows = 10'000;

Json row_json(const SweepReport& report, std::size_t point) {
    const Design& design = report.plan.design();
    const std::vector<Level> levels = design.levels(point);
    Json json{{"point", point}};
    for (std::size_t axis = 0; axis < levels.size(); ++axis) {
        const Level& level = levels[axis];
        json["values"][design.axes()[axis].key] = level.number ? Json(*level.number) : Json(level.label);
    }
    const SweepRow row = report.journal.row(point);
    for (std::size_t i = 0; i < SweepRow::text_count; ++i) {
        if (!row.texts.at(i).empty()) json[std::string{SweepRow::text_names.at(i)}] = row.texts.at(i);
    }
    for (std::size_t i = 0; i < SweepRow::figure_count; ++i) {
        if (!report.shows(i)) continue;
        const double figure = row.figures.at(i);
        json[std::string{SweepRow::figure_names.at(i)}] =
            i == SweepRow::missed_deadlines ? count_json(figure) : Json(figure);
    }
    json["pareto"] = bool{report.is_on_front[point]};
    json["command"] = report.command(point);
    return json;
}

Json axes_json(const SweepReport& report) {
    Json axes = Json::array();
    for (std::size_t i = 0; i < report.effects.size(); ++i) {
        const Axis& axis = report.plan.design().axes()[i];
        const AxisEffect& effect = report.effects[i];
        axes.push_back({{"key", axis.key},
                        {"numeric", axis.is_numeric()},
                        {"unit", axis.unit},
                        {"levels", report.plan.design().positions(i)},
                        {"effect", {{"time", effect.time}, {"energy", effect.energy}, {"peak_k", effect.peak_k}}},
                        {"changes_nothing", effect.is_inert}});
        if (report.has_frames) axes.back()["effect"]["latency"] = effect.latency;
    }
    return axes;
}

Json fronts_json(const SweepReport& report) {
    const Design& design = report.plan.design();
    Json fronts = Json::array();
    for (const PointGroup& group : report.groups) {
        Json front{{"per", Json::object()}, {"points", group.front}};
        const std::vector<Level> levels = design.levels(group.front.front());
        for (const std::size_t axis : report.plan.per()) front["per"][design.axes()[axis].key] = levels[axis].label;
        for (const Objective objective : objectives_for(report.has_frames)) {
            const auto point = group.best(report.journal.scores(), objective);
            front["best"][std::string{name_of(objective)}] = point ? Json(*point) : Json();
        }
        fronts.push_back(std::move(front));
    }
    return fronts;
}

Json best_json(const SweepReport& report) {
    Json best = Json::object();
    if (!report.overall) return best;
    for (const Objective objective : objectives_for(report.has_frames)) {
        const auto point = report.overall->best(report.journal.scores(), objective);
        best[std::string{name_of(objective)}] = point ? row_json(report, *point) : Json();
    }
    return best;
}

/// The name of the platform or the workload; null if an axis replaces it.
Json name_of_part(const SweepPlan& plan, const std::string& part) {
    const auto replaces = [&](const Override& setting) { return setting.key == part; };
    for (const Axis& axis : plan.design().axes()) {
        for (const Level& level : axis.listed) {
            if (std::any_of(level.overrides.begin(), level.overrides.end(), replaces)) return nullptr;
        }
    }
    const yaml::Node* name = yaml::find_path(plan.base(), part + ".name");
    return name != nullptr ? name->text : part;
}

}  // namespace

Json sweep_json(const SweepReport& report) {
    const Design& design = report.plan.design();
    Json json{{"platform", name_of_part(report.plan, "platform")},
              {"workload", name_of_part(report.plan, "workload")},
              {"design", design.is_grid() ? "grid" : "latin-hypercube"},
              {"seed", report.plan.seed()},
              {"draws", report.plan.uncertainty()},
              {"points", design.size()}};
    for (const auto& [status, tally] : report.statuses) json["statuses"][status] = tally.count;
    json["axes"] = axes_json(report);
    json["best"] = best_json(report);
    if (report.limits.any()) json["within_limits"] = report.meets_limits();
    json["fronts"] = fronts_json(report);
    json["trust"] = {{"assumed", report.assumed}, {"outside", Json::array()}};
    for (const auto& [key, count] : report.outside)
        json["trust"]["outside"].push_back({{"key", key}, {"points", count}});
    const bool has_all = design.size() <= most_rows;
    json["has_all_rows"] = has_all;
    Json& rows = json["rows"] = Json::array();
    for (std::size_t point = 0; point < design.size() && rows.size() < most_rows; ++point) {
        if (has_all || report.is_on_front[point]) rows.push_back(row_json(report, point));
    }
    return json;
}

}  // namespace soctwin::cli
