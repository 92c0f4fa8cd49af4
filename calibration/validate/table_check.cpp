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
    const std::vector<TableRow> all = read_table_of_runs(check.table, check.only_workload).rows;
    const LogRecord record = record_of_table(check.table, all);
    const std::set<std::string> fitted = fitted_runs(workload);
    std::vector<TableRow> rows;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (fitted.count(record.runs[i]) == 0) rows.push_back(all[i]);
    }
    // A large table is known only as a whole.
    if (rows.empty() || (rows.size() == all.size() && was_fitted_to(workload, record)))
        throw RunError{record.name + " was used in the fit, so it is no check"};
    Scenario base = table_scenario(read_platform(yaml::Value{platform}), workload);
    if (check.ambient) base.conditions.environment.ambient = *check.ambient;
    const TableComparison comparison = compare_rows(rows, base);
    std::string note = fmt::format("the mean of {} runs", rows.size());
    if (rows.size() < all.size()) note += fmt::format(", without the {} that the fit used", all.size() - rows.size());
    std::vector<Figure> figures;
    for (const std::string& key : check.keys) {
        const std::optional<double> error = error_named(key, comparison);
        if (!error)
            throw InputError{Place{record.name}, fmt::format("this table of runs gives no {}; remove that limit", key)};
        figures.push_back({*error, {}, note});
    }
    return figures;
}

}  // namespace soctwin
