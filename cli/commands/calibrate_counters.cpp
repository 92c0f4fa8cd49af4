#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "calibration/fit/counter_fit.hpp"
#include "cli/commands/commands.hpp"
#include "cli/log_options.hpp"
#include "cli/report/report.hpp"
#include "common/text/table.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::cli {
namespace {

struct Outcome {
    RunTable table;
    std::optional<double> max_error;
    CounterFit fit = {};
    CounterScore train = {};
    CounterScore folds = {};
    std::optional<CounterScore> test = {};

    bool meets_max_error() const { return !max_error || fit.selection_error <= *max_error; }
};

std::string percent(double share) { return fmt::format("{:.2f} %", 100 * share); }

std::optional<double> read_max_error(const Arguments& arguments) {
    const auto text = arguments.value("--max-error");
    if (!text) return std::nullopt;
    yaml::Node node = yaml::Node::scalar(*text);
    node.place = Place{"--max-error " + printable(*text)};
    const double error = yaml::Value{node}.fraction(yaml::positive);
    if (error >= 1) throw InputError{node.place, "that is 100 % or more; write a fraction or a percentage: 0.03 or 3%"};
    return error;
}

std::vector<std::string> names_of(const CounterSet& set, const RunTable& table) {
    std::vector<std::string> names;
    for (const std::size_t index : set) names.push_back(table.counters[index]);
    return names;
}

std::vector<std::string> chosen_counters(const Outcome& outcome) {
    return names_of(outcome.fit.sets.at(outcome.fit.model.terms.size() - 1).counters, outcome.table);
}

Json to_json(const CounterScore& score, const char* protocol) {
    return {{"mape", score.mape},
            {"baseline_mape", score.baseline_mape},
            {"protocol", protocol},
            {"runs", score.runs},
            {"workloads", score.workloads},
            {"worst_workload", {{"name", score.worst_workload}, {"mape", score.worst_workload_mape}}}};
}

Json to_json(const Outcome& outcome) {
    Json sets = Json::array();
    for (const ScoredSet& set : outcome.fit.sets) {
        sets.push_back({{"counters", names_of(set.counters, outcome.table)}, {"mape", set.error}});
    }
    const Json folds = to_json(outcome.folds, "folds by workload, counters chosen inside each fold");
    return {{"device", outcome.table.device},
            {"counters", chosen_counters(outcome)},
            {"meets_max_error", outcome.meets_max_error()},
            {"train", to_json(outcome.train, "the runs that were fitted")},
            {"cross_validation", folds},
            {"test", outcome.test ? to_json(*outcome.test, "the runs of --test") : folds},
            {"sets", sets},
            {"rejected", outcome.table.notes.rejected.total()}};
}

Json with_fitted_runs(const Outcome& outcome) {
    Json json = to_json(outcome);
    const std::vector<Watts> powers = model_powers(outcome.fit.model, outcome.table);
    for (std::size_t i = 0; i < powers.size(); ++i) {
        const RunMeans& run = outcome.table.runs[i];
        json["fitted_runs"].push_back(
            {{"workload", run.workload}, {"measured_w", run.power.value()}, {"model_w", powers[i].value()}});
    }
    return json;
}

std::string summary(const Outcome& outcome) {
    Table sets{"rrll"};
    sets.add({"size", "error", "best set"});
    for (const ScoredSet& set : outcome.fit.sets) {
        sets.add({std::to_string(set.counters.size()), percent(set.error),
                  join(names_of(set.counters, outcome.table), " "),
                  set.counters.size() == outcome.fit.model.terms.size() ? "<- chosen" : ""});
    }
    Table errors{"lrrrl"};
    errors.add({"mean error on", "runs", "model", "baseline", "worst workload"});
    const auto add = [&](const char* label, const CounterScore& score) {
        errors.add({label, std::to_string(score.runs), percent(score.mape), percent(score.baseline_mape),
                    fmt::format("{} ({})", score.worst_workload, percent(score.worst_workload_mape))});
    };
    add("the fitted runs", outcome.train);
    add("workloads left out in turn", outcome.folds);
    if (outcome.test) add("the test table", *outcome.test);
    return fmt::format("Power of {} from {}\n\n{}\n{}\nThe baseline is a linear model with every counter.\n",
                       printable(outcome.table.device), printable(join(chosen_counters(outcome))), sets.text("  "),
                       errors.text("  "));
}

void warn_of_shared_workloads(const RunTable& train, const RunTable& test) {
    std::set<std::string> fitted;
    for (const RunMeans& run : train.runs) fitted.insert(run.workload);
    const auto is_fitted = [&](const RunMeans& run) { return fitted.count(run.workload) > 0; };
    if (const auto shared = std::count_if(test.runs.begin(), test.runs.end(), is_fitted); shared > 0) {
        warn(fmt::format("{}: {} of {} runs are of workloads that were fitted, so the test error flatters the model",
                         test.name, shared, test.runs.size()));
    }
}

int run_calibrate_counters(const Arguments& arguments) {
    const std::string path = *arguments.value("TABLE");
    const auto test_path = arguments.value("--test");
    const auto max_error = read_max_error(arguments);
    const auto output = arguments.value("--output");
    if (output) reserve_output_name(*output, FileKind::counter_model);
    const Report report{arguments};
    Outcome outcome{read_run_table(path, log_options(arguments), arguments.value("--device")), max_error};
    const RunTable& table = outcome.table;
    show_warnings(table.notes);
    if (output) check_content(*output, FileKind::counter_model);
    outcome.fit = fit_counters(table, max_error);
    outcome.train = score_counters(outcome.fit.model, table, table);
    if (test_path) {
        const RunTable test = read_run_table(*test_path, log_options(arguments), table.device);
        show_warnings(test.notes);
        warn_of_shared_workloads(table, test);
        outcome.test = score_counters(outcome.fit.model, table, test);
    }
    outcome.folds = cross_validate_counters(table, max_error);

    if (output && outcome.meets_max_error()) {
        save_output(*output, counter_model_yaml(outcome.fit.model, outcome.fit.origin));
    }
    if (report.is_wanted()) report.write({{"kind", "counters"}, {"result", with_fitted_runs(outcome)}});
    if (arguments.has("--json")) {
        print_json(to_json(outcome));
    } else {
        print(summary(outcome));
    }
    if (outcome.meets_max_error()) return 0;
    throw RunError{
        fmt::format("no set of counters meets --max-error {}: the best reaches {}, and no model was written; "
                    "allow more, or measure other events",
                    percent(*max_error), percent(outcome.fit.selection_error))};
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
