#include "api/calibration/calibrate_auto.hpp"

#include <fmt/core.h>

#include "cli/board_options.hpp"
#include "cli/command_text.hpp"
#include "cli/commands/board_part.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/compare_campaign.hpp"
#include "cli/console_listener.hpp"
#include "cli/measurement_options.hpp"
#include "common/text/table.hpp"

namespace soctwin::cli {
namespace {

std::string summary(const api::CalibrateAutoRequest& request, const api::CalibrateAutoResponse& response) {
    const FittedValues& values = response.board.fit.values;
    const auto fitted = std::count_if(values.begin(), values.end(), std::mem_fn(&FittedValue::is_determined));
    Table files{"ll"};
    files.add(
        {request.fitted_platform().string(), fmt::format("the twin, with {} values fitted and {} left open", fitted,
                                                         static_cast<std::ptrdiff_t>(values.size()) - fitted)});
    for (const std::string& workload : response.workloads)
        files.add({workload, "a program, fitted to each device alone"});
    if (response.check) files.add({request.suite().string(), "for 'soctwin validate --suite'"});
    files.add({request.report().string(), "measured beside simulated"});
    std::string text =
        response.check
            ? campaign_summary(*response.check)
            : caveats_text(response.board.quality) +
                  "This machine can measure nothing that the fit has not seen, so the twin is not checked.\n";
    if (!response.left_out.empty()) text += "\nLeft out\n";
    for (const std::string& line : response.left_out) text += "  " + printable(line) + "\n";
    return text + "\n" + files.text();
}

int run_calibrate_auto(const Arguments& arguments) {
    api::CalibrateAutoRequest request{board_link(arguments),        arguments.value("--platform"),
                                      arguments.values("--pass"),   arguments.has("--rehearsal"),
                                      *arguments.value("--output"), most_board_overlays};
    if (const auto budget = arguments.value("--budget")) request.bridge_flags.push_back("--budget=" + *budget);
    if (const auto captured = arguments.value("--captures")) {
        for (const char* flag : {"--ssh", "--adb", "--bridge", "--sudo", "--pass", "--budget"}) {
            if (arguments.has(flag))
                throw InputError{fmt::format("--captures measures nothing, so {} has no effect; drop one", flag)};
        }
        request.captured = *captured;
    }
    ConsoleListener listener;
    CampaignPart checks;
    const api::CalibrateAutoResponse response = api::calibrate_auto(request, listener, checks.visitor());
    Json parts = Json::array();
    if (response.check) parts.push_back(checks.json(request.captures(), *response.check));
    parts.push_back(board_part(response.board));
    save_output(request.report(), report_page(parts));
    print_result(arguments.has("--json"), api::to_json(response), summary(request, response));
    return 0;
}

}  // namespace

Command calibrate_auto_command() {
    using Kind = Option::Kind;
    return {
        "auto", "Probe a machine, measure it, fit its twin, and check that on runs that were kept back",
        "soctwin calibrate auto -o this-machine\nsoctwin calibrate auto --ssh odroid@xu3 --sudo -o my-xu3",
        with_board_options(
            {{"-o,--output", Kind::value, "DIR", "The folder for all that it makes; the same one resumes", true},
             {"--budget", Kind::value, "TIME", "The longest that the measurements may take (30min)"},
             {"--platform", Kind::value, "P", "The platform to start from, in place of the probed one"},
             {"--captures", Kind::value, "DIR", "Measure nothing, and fit what 'campaign auto' left in this folder"},
             rehearsal_option(),
             json_option()}),
        run_calibrate_auto};
}

}  // namespace soctwin::cli
