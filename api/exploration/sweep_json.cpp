#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/exploration/frame_limits.hpp"
#include "api/exploration/sweep_response.hpp"
#include "api/simulation/result_json.hpp"

namespace soctwin::api {
namespace {

/// Past this the document holds only the fronts, up to as many rows; the output file has every row.
constexpr std::size_t most_rows = 10'000;

Json row_json(const SweepResponse& sweep, std::size_t point) {
    const Design& design = sweep.plan.design();
    const std::vector<Level> levels = design.levels(point);
    Json json{{"point", point}};
    for (std::size_t axis = 0; axis < levels.size(); ++axis) {
        const Level& level = levels[axis];
        json["values"][design.axes()[axis].key] = level.number ? Json(*level.number) : Json(level.label);
    }
    const SweepRow row = sweep.journal.row(point);
    for (std::size_t i = 0; i < SweepRow::text_count; ++i) {
        if (!row.texts.at(i).empty()) json[std::string{SweepRow::text_names.at(i)}] = row.texts.at(i);
    }
    for (std::size_t i = 0; i < SweepRow::figure_count; ++i) {
        if (!sweep.shows(i)) continue;
        const double figure = row.figures.at(i);
        json[std::string{SweepRow::figure_names.at(i)}] =
            i == SweepRow::missed_deadlines ? count_json(figure) : Json(figure);
    }
    json["pareto"] = bool{sweep.is_on_front[point]};
    json["command"] = sweep.command(point);
    return json;
}

Json axes_json(const SweepResponse& sweep) {
    Json axes = Json::array();
    for (std::size_t i = 0; i < sweep.effects.size(); ++i) {
        const Axis& axis = sweep.plan.design().axes()[i];
        const AxisEffect& effect = sweep.effects[i];
        axes.push_back({{"key", axis.key},
                        {"numeric", axis.is_numeric()},
                        {"unit", axis.unit},
                        {"levels", sweep.plan.design().positions(i)},
                        {"effect", {{"time", effect.time}, {"energy", effect.energy}, {"peak_k", effect.peak_k}}},
                        {"changes_nothing", effect.changes_nothing}});
        if (sweep.has_frames) axes.back()["effect"]["latency"] = effect.latency;
        if (sweep.has_duration) axes.back()["effect"]["sustained"] = effect.sustained;
    }
    return axes;
}

Json fronts_json(const SweepResponse& sweep) {
    const Design& design = sweep.plan.design();
    Json fronts = Json::array();
    for (const PointGroup& group : sweep.groups) {
        Json front{{"per", Json::object()}, {"points", group.front}};
        const std::vector<Level> levels = design.levels(group.front.front());
        for (const std::size_t axis : sweep.plan.per()) front["per"][design.axes()[axis].key] = levels[axis].label;
        for (const Objective objective : objectives_for(sweep.has_frames, sweep.has_duration)) {
            const auto point = group.best(objective);
            front["best"][std::string{name_of(objective)}] = point ? Json(*point) : Json();
        }
        fronts.push_back(std::move(front));
    }
    return fronts;
}

Json best_json(const SweepResponse& sweep) {
    Json best = Json::object();
    if (!sweep.overall) return best;
    for (const Objective objective : objectives_for(sweep.has_frames, sweep.has_duration)) {
        const auto point = sweep.overall->best(objective);
        best[std::string{name_of(objective)}] = point ? row_json(sweep, *point) : Json();
    }
    return best;
}

/// The name of the platform or the workload; null if an axis replaces it.
Json name_of_part(const SweepPlan& plan, const std::string& part) {
    const auto names_it = [&](const Override& change) { return change.key == part; };
    for (const Axis& axis : plan.design().axes()) {
        for (const Level& level : axis.listed) {
            if (std::any_of(level.overrides.begin(), level.overrides.end(), names_it)) return nullptr;
        }
    }
    const yaml::Node* name = yaml::find_path(plan.base(), part + ".name");
    return name != nullptr ? name->text : part;
}

}  // namespace

Json to_json(const SweepResponse& sweep) {
    const Design& design = sweep.plan.design();
    Json json{{"platform", name_of_part(sweep.plan, "platform")},
              {"workload", name_of_part(sweep.plan, "workload")},
              {"design", design.is_grid() ? "grid" : "latin-hypercube"},
              {"seed", sweep.plan.seed()},
              {"draws", sweep.plan.uncertainty()},
              {"points", design.size()}};
    for (const auto& [status, tally] : sweep.statuses) json["statuses"][status] = tally.count;
    json["axes"] = axes_json(sweep);
    json["best"] = best_json(sweep);
    if (sweep.limits.any()) json["within_limits"] = sweep.meets_limits();
    json["fronts"] = fronts_json(sweep);
    json["trust"] = {{"assumed", sweep.provenance.trust.assumed}, {"outside", Json::array()}};
    for (const auto& [key, count] : sweep.outside)
        json["trust"]["outside"].push_back({{"key", key}, {"points", count}});
    const bool has_all = design.size() <= most_rows;
    json["has_all_rows"] = has_all;
    Json& rows = json["rows"] = Json::array();
    for (std::size_t point = 0; point < design.size() && rows.size() < most_rows; ++point) {
        if (has_all || sweep.is_on_front[point]) rows.push_back(row_json(sweep, point));
    }
    return json;
}

}  // namespace soctwin::api
