#include "api/exploration/sweep_response.hpp"

#include "common/text/strings.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin::api {

SweepResponse::SweepResponse(ScenarioSource swept, SweepPlan points, Journal rows, const FrameLimits& frame_limits)
    : scenario{std::move(swept)},
      plan{std::move(points)},
      journal{std::move(rows)},
      limits{frame_limits},
      groups{group_points(plan, journal, limits)},
      is_on_front(plan.design().size()),
      effects{axis_effects(plan, journal)} {
    for (const PointGroup& group : groups) {
        for (const std::size_t point : group.front) is_on_front[point] = true;
    }
    for (std::size_t point = 0; point < plan.design().size(); ++point) {
        const SweepRow row = journal.row(point);
        has_frames = has_frames || !std::isnan(row.figures[SweepRow::latency_p99_s]);
        has_duration = has_duration || !std::isnan(row.figures[SweepRow::sustained_last_hz]);
        if (row.is_ok() && !row.texts[SweepRow::cause].empty()) ++too_hot;
        has_deadlines = has_deadlines || !std::isnan(row.figures[SweepRow::missed_deadlines]);
        ++statuses.try_emplace(row.texts[SweepRow::status], Tally{0, point}).first->second.count;
        for (const std::string& key : split(row.texts[SweepRow::outside_calibration], ' ')) {
            if (!key.empty()) ++outside[key];
        }
    }
    if (groups.empty()) return;
    overall = join_groups(groups, journal, limits);
    const yaml::Node document = plan.document(plan.design().levels(groups.front().front.front()));
    const LoadedScenario fastest{document, read_scenario(yaml::Value{document})};
    provenance = provenance_of(fastest, soctwin::simulate(fastest.scenario));
}

std::size_t SweepResponse::finished() const { return statuses.count("ok") > 0 ? statuses.at("ok").count : 0; }

bool SweepResponse::meets_limits() const {
    return overall && limits.excess(journal.score(overall->front.front())) == 0;
}

bool SweepResponse::shows(std::size_t figure) const {
    if (figure >= SweepRow::sustained_first_hz) return has_duration;
    if (figure >= SweepRow::latency_p50_s) return has_frames;
    return figure < SweepRow::time_low_s || plan.uncertainty() > 0;
}

std::optional<Rerun> SweepResponse::rerun(std::size_t point) const {
    const std::vector<Level> levels = plan.design().levels(point);
    std::vector<Override> own;
    std::vector<std::string> idle;
    try {
        own = plan.overrides_at(levels);
    } catch (const InputError&) {
        // Its shares make no split, which its row says.
        return std::nullopt;
    }
    try {
        // simulate refuses a setting that only other points use.
        for (const IdleSetting& setting : plan.idle_settings(levels)) idle.push_back(setting.key);
    } catch (const InputError&) {
        // The command of an invalid point shows its fault.
    }
    std::vector<std::string> dropped = idle;
    for (const Override& change : own) dropped.push_back(change.key);
    Rerun repeat{scenario.name_or_path(), {}};
    repeat.add(scenario.overrides().list(), dropped);
    repeat.add(std::move(own), idle);
    return repeat;
}

std::string SweepResponse::command(std::size_t point) const {
    const std::optional<Rerun> repeat = rerun(point);
    return repeat ? repeat->shell_command("soctwin simulate") : "";
}

}  // namespace soctwin::api
