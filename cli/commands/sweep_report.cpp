#include "cli/commands/sweep_report.hpp"

#include <algorithm>

#include "cli/command_text.hpp"
#include "common/store/table_file.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/uncertainty/trust.hpp"

namespace soctwin::cli {
namespace {

std::vector<TableColumn> columns_of(const SweepReport& report) {
    const SweepPlan& plan = report.plan;
    constexpr std::array<const char*, SweepRow::figure_count> units{"s", "J", "C", "",  "s", "s",
                                                                    "J", "J", "s", "s", "s", ""};
    std::vector<TableColumn> columns;
    for (const Axis& axis : plan.design().axes()) columns.push_back({axis.key, !axis.is_numeric(), axis.unit});
    columns.push_back({"status", true});
    for (std::size_t i = 0; i < SweepRow::figure_count; ++i) {
        if (!report.shows(i)) continue;
        columns.push_back({std::string{SweepRow::figure_names.at(i)}, false, units.at(i)});
        if (i == SweepRow::peak_c) columns.push_back({"pareto"});
    }
    for (std::size_t i = SweepRow::limit; i < SweepRow::text_count; ++i) {
        columns.push_back({std::string{SweepRow::text_names.at(i)}, true});
    }
    // These two let a reader of the file alone tell the fronts apart and run any row again.
    if (!plan.per().empty()) columns.push_back({"per", true});
    columns.push_back({"command", true});
    return columns;
}

std::vector<TableCell> cells_of(const SweepReport& report, std::size_t point) {
    const SweepRow row = report.journal.row(point);
    std::vector<TableCell> cells;
    for (const Level& level : report.plan.design().levels(point)) {
        // A bare number stays one, so that a negative one is not guarded as a formula.
        const bool is_bare = level.number && level.label.front() == '-' && read_amount(level.label)->unit.empty();
        cells.push_back({level.number.value_or(NAN), is_bare ? "" : level.label});
    }
    cells.push_back({NAN, row.texts[SweepRow::status]});
    for (std::size_t i = 0; i < SweepRow::figure_count; ++i) {
        if (!report.shows(i)) continue;
        cells.push_back({row.figures.at(i)});
        if (i == SweepRow::peak_c) cells.push_back({report.is_on_front[point] ? 1.0 : 0.0});
    }
    for (std::size_t i = SweepRow::limit; i < SweepRow::text_count; ++i) cells.push_back({NAN, row.texts.at(i)});
    std::vector<std::string> per;
    for (const std::size_t axis : report.plan.per()) per.push_back(report.plan.design().axes()[axis].key);
    if (!per.empty()) cells.push_back({NAN, join(per, ",")});
    cells.push_back({NAN, report.command(point)});
    return cells;
}

}  // namespace

SweepReport::SweepReport(const SweepPlan& swept, const Journal& rows, const Arguments& typed,
                         const FrameLimits& frame_limits)
    : plan{swept},
      journal{rows},
      arguments{typed},
      limits{frame_limits},
      groups{group_points(plan, journal.scores(), limits)},
      is_on_front(plan.design().size()),
      effects{axis_effects(plan, journal.scores())} {
    for (const PointGroup& group : groups) {
        for (const std::size_t point : group.front) is_on_front[point] = true;
    }
    for (std::size_t point = 0; point < plan.design().size(); ++point) {
        const SweepRow row = journal.row(point);
        has_frames = has_frames || !std::isnan(row.figures[SweepRow::latency_p99_s]);
        has_deadlines = has_deadlines || !std::isnan(row.figures[SweepRow::missed_deadlines]);
        ++statuses.try_emplace(row.texts[SweepRow::status], Tally{0, point}).first->second.count;
        for (const std::string& key : split(row.texts[SweepRow::outside_calibration], ' ')) {
            if (!key.empty()) ++outside[key];
        }
    }
    if (groups.empty()) return;
    overall = join_groups(groups, journal.scores(), limits);
    const yaml::Node fastest = plan.document(plan.design().levels(groups.front().front.front()));
    const Scenario scenario = read_scenario(yaml::Value{fastest});
    assumed = assess_trust(fastest, scenario, simulate(scenario)).assumed;
}

std::size_t SweepReport::finished() const { return statuses.count("ok") > 0 ? statuses.at("ok").count : 0; }

bool SweepReport::meets_limits() const {
    return overall && limits.excess(journal.scores()[overall->front.front()]) == 0;
}

bool SweepReport::shows(std::size_t figure) const {
    if (figure >= SweepRow::latency_p50_s) return has_frames;
    return figure < SweepRow::time_low_s || plan.uncertainty() > 0;
}

std::string SweepReport::command(std::size_t point) const {
    const std::vector<Level> levels = plan.design().levels(point);
    std::vector<Override> settings;
    std::vector<std::string> idle;
    try {
        settings = plan.overrides_at(levels);
    } catch (const InputError&) {
        // Its shares make no split, which its row says.
        return "";
    }
    try {
        // simulate refuses a setting that only other points use.
        for (const IdleSetting& setting : plan.idle_settings(levels)) idle.push_back(setting.key);
    } catch (const InputError&) {
        // The command of an invalid point shows its fault.
    }
    std::vector<std::string> dropped = idle;
    for (const Override& setting : settings) dropped.push_back(setting.key);
    std::vector<std::string> words{"soctwin", "simulate"};
    for (std::string& word : scenario_words(arguments, dropped)) words.push_back(std::move(word));
    for (const Override& setting : settings) {
        for (std::string& word : setting_words(setting, idle)) words.push_back(std::move(word));
    }
    return shell_line(words);
}

void write_sweep_table(const SweepReport& report, const std::filesystem::path& path) {
    const std::vector<TableColumn> columns = columns_of(report);
    std::vector<std::string> axes;
    for (const Axis& axis : report.plan.design().axes()) axes.push_back(axis.key);
    const auto table = create_table_file(
        path, columns, {{"content", "sweep"}, {"scenario", yaml::emit(report.plan.base())}, {"axes", join(axes, ",")}});
    for (std::size_t point = 0; point < report.plan.design().size(); ++point) table->add_row(cells_of(report, point));
    table->commit();
}

}  // namespace soctwin::cli
