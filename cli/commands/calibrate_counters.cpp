#include "api/calibration/calibrate_counters.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/console_listener.hpp"
#include "cli/log_options.hpp"
#include "cli/report/report.hpp"
#include "common/text/table.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::cli {
namespace {

std::string error_text(double share) { return fmt::format("{:.2f} %", 100 * share); }

std::optional<double> read_max_error(const Arguments& arguments) {
    const auto text = arguments.value("--max-error");
    if (!text) return std::nullopt;
    const yaml::Node node = typed_after("--max-error", *text);
    const double error = yaml::Value{node}.fraction(yaml::positive);
    if (error >= 1) throw InputError{node.place, "that is 100 % or more; write a fraction or a percentage: 0.03 or 3%"};
    return error;
}

Json with_fitted_runs(const api::CalibrateCountersResponse& response) {
    Json json = api::to_json(response);
    const std::vector<Watts> powers = model_powers(response.fit.model, response.table);
    for (std::size_t i = 0; i < powers.size(); ++i) {
        const RunMeans& run = response.table.runs[i];
        json["fitted_runs"].push_back(
            {{"workload", run.workload}, {"measured_w", run.power.value()}, {"model_w", powers[i].value()}});
    }
    return json;
}

std::string summary(const api::CalibrateCountersResponse& response) {
    Table sets{"rrll"};
    sets.add({"size", "error", "best set"});
    for (const ScoredSet& set : response.fit.sets) {
        sets.add({std::to_string(set.counters.size()), error_text(set.error),
                  join(response.names_of(set.counters), " "),
                  set.counters.size() == response.fit.model.terms.size() ? "<- chosen" : ""});
    }
    Table errors{"lrrrl"};
    errors.add({"mean error on", "runs", "model", "baseline", "worst workload"});
    const auto add = [&](const char* label, const CounterScore& score) {
        errors.add({label, std::to_string(score.runs), error_text(score.mape), error_text(score.baseline_mape),
                    fmt::format("{} ({})", score.worst_workload, error_text(score.worst_workload_mape))});
    };
    add("the fitted runs", response.train);
    add("workloads left out in turn", response.folds);
    if (response.test) add("the test table", *response.test);
    return fmt::format("Power of {} from {}\n\n{}\n{}\nThe baseline is a linear model with every counter.\n",
                       printable(response.table.device), printable(join(response.chosen_counters())), sets.text("  "),
                       errors.text("  "));
}

int run_calibrate_counters(const Arguments& arguments) {
    api::CalibrateCountersRequest request;
    request.table = *arguments.value("TABLE");
    request.test_table = arguments.value("--test");
    request.format = arguments.value("--format");
    request.device = arguments.value("--device");
    request.max_error = read_max_error(arguments);
    request.output = arguments.value("--output");
    if (request.output) reserve_output_name(*request.output, FileKind::counter_model);
    const Report report{arguments};

    ConsoleListener listener;
    const api::CalibrateCountersResponse response = api::calibrate_counters(request, listener);
    if (report.is_wanted()) report.write({{"kind", "counters"}, {"result", with_fitted_runs(response)}});
    print_result(arguments.has("--json"), api::to_json(response), summary(response));
    if (response.meets_max_error) return 0;
    throw RunError{
        fmt::format("no set of counters meets --max-error {}: the best reaches {}, and no model was written; "
                    "allow more, or measure other events",
                    error_text(*request.max_error), error_text(response.fit.selection_error))};
}

}  // namespace

Command calibrate_counters_command() {
    using Kind = Option::Kind;
    return {
        "counters",
        "Fit a rail's power to the fewest performance counters that predict it",
        "soctwin calibrate counters runs.csv --max-error 3% -o a15.yaml",
        {{"TABLE", Kind::value, "", "One run to a row: workload, power, counters, voltage, clock, temperature", true},
         {"--test", Kind::value, "TABLE", "Runs to predict, which take no part in the fit"},
         {"--max-error", Kind::value, "E", "The mean error to meet, as 0.03 or 3%; by default the least there is"},
         {"--device", Kind::value, "NAME", "The rail to model; by default the one with counters that draws most"},
         {"-o,--output", Kind::value, "FILE", "The model to write"},
         format_option(),
         report_option(),
         json_option()},
        run_calibrate_counters};
}

}  // namespace soctwin::cli
