#include "api/calibration/compare_table.hpp"

#include <nlohmann/json.hpp>

#include "api/calibration/table_input.hpp"
#include "api/optional_json.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::api {
namespace {

Json mape_json(std::optional<double> error) { return {{"mape", or_null(error)}}; }

void warn_of_untimed_devices(const std::vector<TableRow>& rows, const Scenario& base, Listener& listener) {
    for (const DeviceId id : base.platform.processors) {
        const std::string& name = base.platform.devices[id].name;
        const auto uses_it = [&](const TableRow& row) { return row.split.count(name) > 0 && row.split.at(name) > 0; };
        if (find_correction(base, id) == nullptr && std::any_of(rows.begin(), rows.end(), uses_it))
            listener.warn("the workload was not timed on " + quote(name) +
                          ", which some rows use; fit it to a run there too");
    }
}

}  // namespace

CompareTableResponse compare_table(const CompareTableRequest& request, Listener& listener) {
    if (request.twin.drive || request.twin.activity || !request.twin.requested_when_busy.empty())
        throw InputError{
            "--drive, --freq and --activity are for logs; a table's rows state their own settings, so drop them"};
    const Twin twin = load_twin(request.twin);
    const yaml::Node workload = load_workload_document(request.workload);
    std::vector<TableRow> rows = open_table(request.table, request.only_workload, listener);
    Scenario base = table_scenario(read_platform(yaml::Value{twin.document}), workload);
    if (twin.options.ambient) base.conditions.environment.ambient = *twin.options.ambient;
    if (!has_corrections(base) && !base.workload.corrections.empty())
        listener.warn("the workload has no corrections for this platform, so its times come from its demand alone");
    if (has_corrections(base)) warn_of_untimed_devices(rows, base, listener);
    const FittedRuns fitted{workload};
    if (fitted.are_too_many()) listener.warn(too_many_runs_text());
    TableComparison comparison = compare_rows(rows, base, fitted);
    return {std::move(rows), std::move(comparison)};
}

Json to_json(const CompareTableResponse& response) {
    const TableComparison& comparison = response.comparison;
    Json json{{"time", mape_json(comparison.time_error)},
              {"energy", mape_json(comparison.energy_error)},
              {"rails", Json::object()},
              {"was_fitted", comparison.are_all_fitted()},
              {"runs", Json::array()}};
    for (const auto& [rail, error] : comparison.rail_errors) json["rails"][rail] = mape_json(error);
    for (std::size_t i = 0; i < response.rows.size(); ++i) {
        const TableRow& row = response.rows[i];
        const RowComparison& own = comparison.rows[i];
        Json& run = json["runs"].emplace_back(Json{{"line", row.place.line},
                                                   {"was_fitted", own.was_fitted},
                                                   {"measured_s", row.time.value()},
                                                   {"simulated_s", own.time.value()},
                                                   {"measured_j", or_null(row.energy)},
                                                   {"simulated_j", own.energy.value()},
                                                   {"rails", Json::object()}});
        for (const auto& [rail, measured_w] : row.power_w)
            run["rails"][rail] = {{"measured_w", measured_w}, {"simulated_w", own.power_w.at(rail)}};
    }
    return json;
}

}  // namespace soctwin::api
