#include "cli/commands/compare_table.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/console_listener.hpp"
#include "cli/result_output.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/table.hpp"

namespace soctwin::cli {
namespace {

constexpr std::size_t shown_runs = 20;

std::string summary(const api::CompareTableResponse& response) {
    const TableComparison& comparison = response.comparison;
    const auto error_of = [&](std::size_t i) { return comparison.rows[i].time / response.rows[i].time - 1; };
    std::vector<std::size_t> order(response.rows.size());
    std::iota(order.begin(), order.end(), 0);
    std::string text;
    if (order.size() > shown_runs) {
        std::stable_sort(order.begin(), order.end(),
                         [&](auto a, auto b) { return std::abs(error_of(a)) > std::abs(error_of(b)); });
        order.resize(shown_runs);
        text = fmt::format("The {} worst of {} runs; --json lists all.\n\n", shown_runs, response.rows.size());
    }
    Table runs{"rrrrl"};
    runs.add({"Line", "Measured", "Simulated", "Error", ""});
    for (const std::size_t i : order) {
        runs.add({std::to_string(response.rows[i].place.line), to_text(response.rows[i].time, 4),
                  to_text(comparison.rows[i].time, 4), change_text(error_of(i)),
                  comparison.rows[i].was_fitted ? "fitted" : ""});
    }
    Table means{"lr"};
    const auto add_mean = [&](const std::string& name, std::optional<double> error) {
        means.add({"Mean error in " + name, error ? fmt::format("{:.1f} %", 100 * *error) : "unknown"});
    };
    add_mean("time", comparison.time_error);
    if (comparison.energy_error) add_mean("energy", comparison.energy_error);
    for (const auto& [rail, error] : comparison.rail_errors) add_mean(rail + "'s power", error);
    text += runs.text() + "\n" + means.text();
    if (comparison.are_all_fitted()) return text + "\nAll these runs count as fitted, so this is no prediction.\n";
    return text +
           (comparison.fitted_rows > 0 ? "\nThe means leave out the runs that the workload was fitted to.\n" : "");
}

}  // namespace

int run_compare_table(const api::CompareTableRequest& request, bool as_json) {
    ConsoleListener listener;
    const api::CompareTableResponse response = api::compare_table(request, listener);
    print_result(as_json, api::to_json(response), summary(response));
    return 0;
}

}  // namespace soctwin::cli
