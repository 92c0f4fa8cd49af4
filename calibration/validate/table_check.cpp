#include "calibration/validate/table_check.hpp"

#include <fmt/core.h>

#include "calibration/compare/table_runs.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"
#include "sim/scenario/idle_settings.hpp"

namespace soctwin {
namespace {

std::optional<double> error_named(const std::string& key, const TableComparison& comparison) {
    if (key == "time_error") return comparison.time_error;
    if (key == "energy_error") return comparison.energy_error;
    std::optional<double> worst;
    for (const auto& rail : comparison.rail_errors) worst = std::max(worst, rail.second);
    return key == "power_mape" ? worst : std::nullopt;
}

}  // namespace

std::vector<Figure> table_figures(const TableCheck& check, const Subject& subject) {
    const yaml::Node platform = subject.document(check.platform);
    refuse_idle_platform_settings(platform);
    const yaml::Node workload = load_workload_document(check.workload);
    const std::vector<TableRow> rows = read_table_of_runs(check.table, check.only_workload).rows;
    const std::string name = printable(check.table.string());
    const FittedRuns fitted{workload};
    if (fitted.are_too_many()) throw RunError{too_many_runs_text()};
    Scenario base = table_scenario(read_platform(yaml::Value{platform}), workload);
    if (check.ambient) base.conditions.environment.ambient = *check.ambient;
    const TableComparison comparison = compare_rows(rows, base, fitted);
    if (comparison.are_all_fitted()) throw RunError{name + " was used in the fit, so it is no check"};
    std::string note = fmt::format("the mean of {} runs", rows.size() - comparison.fitted_rows);
    if (comparison.fitted_rows > 0) note += fmt::format(", without the {} that the fit used", comparison.fitted_rows);
    std::vector<Figure> figures;
    for (const std::string& key : check.keys) {
        const std::optional<double> error = error_named(key, comparison);
        if (!error)
            throw InputError{Place{name}, fmt::format("this table of runs gives no {}; remove that limit", key)};
        figures.push_back({*error, {}, note});
    }
    return figures;
}

}  // namespace soctwin
