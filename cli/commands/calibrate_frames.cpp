#include "api/calibration/calibrate_frames.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/console_listener.hpp"
#include "cli/measurement_options.hpp"
#include "common/console/outputs.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/table.hpp"

namespace soctwin::cli {
namespace {

std::string summary(const api::CalibrateFramesResponse& response) {
    Table table{"llrrrr"};
    table.add({"Task", "Device", "Time", "At", "Stall", "Activity"});
    for (const FittedFrameTask& task : response.fit.tasks) {
        table.add({task.name, task.device, to_text(task.time, 4), to_text(task.clock, 4),
                   task.stall ? to_text(*task.stall, 3) : "needs two clocks",
                   task.activity ? fmt::format("{:.3g}", *task.activity) : "not fitted"});
    }
    return caveats_text(response.quality) + table.text();
}

int run_calibrate_frames(const Arguments& arguments) {
    const api::CalibrateFramesRequest request{arguments.values("CAPTURE"), log_access(arguments),
                                              *arguments.value("--platform"), *arguments.value("--output")};
    reserve_output_name(request.output, FileKind::workload);
    ConsoleListener listener;
    const api::CalibrateFramesResponse response = api::calibrate_frames(request, listener);
    print_result(arguments.has("--json"), api::to_json(response), summary(response));
    return 0;
}

}  // namespace

Command calibrate_frames_command() {
    using Kind = Option::Kind;
    return {"frames",
            "Fit a graphics program's stalls and GPU power, from its captures at one or more clocks",
            "soctwin calibrate frames fast-capture slow-capture --platform odroid-xu3 -o game.yaml",
            {{"CAPTURE", Kind::values, "DIR", "What 'soctwin-bridge record' made of the same scene", true},
             {"--platform", Kind::value, "P", "The twin of the board", true},
             {"-o,--output", Kind::value, "FILE", "The workload file to write", true},
             rehearsal_option(),
             json_option()},
            run_calibrate_frames};
}

}  // namespace soctwin::cli
