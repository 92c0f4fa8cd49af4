#include "api/exploration/sweep_response.hpp"
#include "common/store/table_file.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"

namespace soctwin::api {
namespace {

std::vector<TableColumn> columns_of(const SweepResponse& sweep) {
    const SweepPlan& plan = sweep.plan;
    constexpr std::array<const char*, SweepRow::figure_count> units{"s", "J", "C", "", "s",  "s",  "J", "J",
                                                                    "s", "s", "s", "", "Hz", "Hz", "Hz"};
    std::vector<TableColumn> columns;
    for (const Axis& axis : plan.design().axes()) columns.push_back({axis.key, !axis.is_numeric(), axis.unit});
    columns.push_back({"status", true});
    for (std::size_t i = 0; i < SweepRow::figure_count; ++i) {
        if (!sweep.shows(i)) continue;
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

std::vector<TableCell> cells_of(const SweepResponse& sweep, std::size_t point) {
    const SweepRow row = sweep.journal.row(point);
    std::vector<TableCell> cells;
    for (const Level& level : sweep.plan.design().levels(point)) {
        // A bare number stays one, so that a negative one is not guarded as a formula.
        const bool is_bare = level.number && level.label.front() == '-' && read_amount(level.label)->unit.empty();
        cells.push_back({level.number.value_or(NAN), is_bare ? "" : level.label});
    }
    cells.push_back({NAN, row.texts[SweepRow::status]});
    for (std::size_t i = 0; i < SweepRow::figure_count; ++i) {
        if (!sweep.shows(i)) continue;
        cells.push_back({row.figures.at(i)});
        if (i == SweepRow::peak_c) cells.push_back({sweep.is_on_front[point] ? 1.0 : 0.0});
    }
    for (std::size_t i = SweepRow::limit; i < SweepRow::text_count; ++i) cells.push_back({NAN, row.texts.at(i)});
    std::vector<std::string> per;
    for (const std::size_t axis : sweep.plan.per()) per.push_back(sweep.plan.design().axes()[axis].key);
    if (!per.empty()) cells.push_back({NAN, join(per, ",")});
    cells.push_back({NAN, sweep.command(point)});
    return cells;
}

}  // namespace

void write_sweep_table(const SweepResponse& sweep, const std::filesystem::path& path) {
    const std::vector<TableColumn> columns = columns_of(sweep);
    std::vector<std::string> axes;
    for (const Axis& axis : sweep.plan.design().axes()) axes.push_back(axis.key);
    const auto table = create_table_file(
        path, columns, {{"content", "sweep"}, {"scenario", yaml::emit(sweep.plan.base())}, {"axes", join(axes, ",")}});
    for (std::size_t point = 0; point < sweep.plan.design().size(); ++point) table->add_row(cells_of(sweep, point));
    table->commit();
}

}  // namespace soctwin::api
