#include "api/calibration/calibrate_board.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/board_part.hpp"
#include "cli/commands/commands.hpp"
#include "cli/console_listener.hpp"
#include "cli/measurement_options.hpp"
#include "cli/report/report.hpp"
#include "common/text/table.hpp"

namespace soctwin::cli {
namespace {

std::string summary(const api::CalibrateBoardResponse& response) {
    Table fitted{"lrl"};
    Table open{"ll"};
    for (const FittedValue& value : response.fit.values) {
        if (value.is_determined) {
            fitted.add({value.key, value.value_text(), "± " + value.error_text()});
        } else {
            const bool has_both = !value.reason.empty() && !value.experiment.empty();
            open.add({value.key, value.reason + (has_both ? "; " : "") + value.experiment});
        }
    }
    Table errors{"lr"};
    for (const api::FittedLog& log : response.logs) {
        if (!log.before || !log.after) continue;
        errors.add({log.record.name, fmt::format("{:.2f} K RMS, from {:.2f}", log.after->scores.mean_rmse().value(),
                                                 log.before->scores.mean_rmse().value())});
    }
    const auto section = [](std::string_view title, const Table& table) {
        const std::string text = table.text("  ");
        return text.empty() ? "" : fmt::format("{}\n{}\n", title, text);
    };
    return caveats_text(response.quality) + section("Fitted, with standard errors", fitted) +
           section("Not determined, and left as they were", open) +
           section("Temperature from power, on the logs that were fitted", errors) +
           "Check the twin on a log that it has not seen, with 'soctwin compare'.\n";
}

int run_calibrate_board(const Arguments& arguments) {
    api::CalibrateBoardRequest request;
    request.logs = arguments.values("LOG");
    request.access = log_access(arguments);
    request.platform = arguments.value("--platform");
    request.only = arguments.values("--only");
    request.output = *arguments.value("--output");
    reserve_output_name(request.output, FileKind::platform, request.refits_in_place() ? InPlace::yes : InPlace::no);
    const Report page{arguments};
    if (page.is_wanted()) request.kept_traces = most_board_overlays;

    ConsoleListener listener;
    const api::CalibrateBoardResponse response = api::calibrate_board(request, listener);
    if (page.is_wanted()) page.write(board_part(response));
    print_result(arguments.has("--json"), api::to_json(response), summary(response));
    return 0;
}

}  // namespace

Command calibrate_board_command() {
    using Kind = Option::Kind;
    return {
        "board",
        "Fit a board's thermal network, power, trips and memory to its logs",
        "soctwin calibrate board run1.csv run2.csv --platform odroid-xu3 -o my-board.yaml\n"
        "soctwin calibrate board heat-up.csv -o my-board.yaml",
        {{"LOG", Kind::values, "", "Text logs, captures, a campaign's folder or HDF5 traces, all of one board", true},
         {"--platform", Kind::value, "P",
          "The platform to start from; without it, one is built from the logs' channels"},
         {"-o,--output", Kind::value, "FILE", "The platform file to write", true},
         {"--only", Kind::values, "KEY", "Change only the values at or below this key, such as thermal.links"},
         rehearsal_option(),
         format_option(),
         report_option(),
         json_option()},
        run_calibrate_board};
}

}  // namespace soctwin::cli
