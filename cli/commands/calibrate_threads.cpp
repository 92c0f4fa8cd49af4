#include "api/calibration/calibrate_threads.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/console_listener.hpp"
#include "common/console/outputs.hpp"
#include "common/console/program.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/table.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::cli {
namespace {

/// From 1 MHz to 100 GHz.
constexpr yaml::Range plausible_clock_hz{1e6, 1e11};

std::string summary(const api::CalibrateThreadsResponse& response) {
    const ThreadFit& fit = response.fit;
    const ThreadScore& score = response.score;
    Table table{"lrl"};
    for (const auto& entry : fit.errors) {
        const yaml::Node* cost = response.costs.find(entry.first);
        table.add({entry.first, cost->text, "± " + cost->provenance.error});
    }
    for (const auto& [key, reason] : fit.left_open) table.add({key, "-", "not determined: " + reason});
    std::string text = fmt::format("Thread costs from {} runs on {} cores at {}\n\n{}\n", response.runs.runs.size(),
                                   response.runs.cores, to_text(fit.clock), table.text("  "));
    text += fmt::format("On these runs the mean error is {:.1f} %, from {:.1f} % with the platform's costs.\n",
                        100 * fit.after.mean(), 100 * fit.before.mean());
    if (score.held_out.empty()) return text + "Nothing was predicted, which takes runs at two thread counts or more.\n";
    const Distance errors{score.errors};
    const Distance baseline{score.baseline_errors};
    return text +
           fmt::format(
               "Fitted on every second count, it predicts the other {} runs to {:.1f} % on average and {:.1f} % at "
               "worst.\n"
               "Repeating the time of the count below gives {:.1f} % and {:.1f} %.\n",
               score.held_out.size(), 100 * errors.mean(), 100 * errors.largest(), 100 * baseline.mean(),
               100 * baseline.largest());
}

int run_calibrate_threads(const Arguments& arguments) {
    api::CalibrateThreadsRequest request;
    request.runs = *arguments.value("RUNS");
    request.platform = *arguments.value("--platform");
    request.output = arguments.value("--output");
    if (request.output) reserve_output_name(*request.output, FileKind::platform);
    if (const auto text = arguments.value("--clock"))
        request.clock = yaml::Value{typed_after("--clock", *text)}.quantity<Hertz>(plausible_clock_hz);

    ConsoleListener listener;
    const api::CalibrateThreadsResponse response = api::calibrate_threads(request, listener);
    print_result(arguments.has("--json"), api::to_json(response), summary(response));
    return 0;
}

}  // namespace

Command calibrate_threads_command() {
    using Kind = Option::Kind;
    return {"threads",
            "Fit what a thread costs, from the runs of 'soctwin-bridge threads'",
            "soctwin calibrate threads threads.json --platform raspberry-pi-3b-plus -o my-pi.yaml",
            {{"RUNS", Kind::value, "FILE.json", "What the bridge wrote", true},
             {"--platform", Kind::value, "P", "The platform that the runs were made on", true},
             {"--clock", Kind::value, "F", "The CPU's clock during the runs; by default the platform's fastest"},
             {"-o,--output", Kind::value, "FILE.yaml", "Write the platform with these costs"},
             json_option()},
            run_calibrate_threads};
}

}  // namespace soctwin::cli
