#include "api/calibration/calibrate_workload.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/console_listener.hpp"
#include "cli/measurement_options.hpp"
#include "cli/report/report.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"

namespace soctwin::cli {
namespace {

std::string summary(const api::CalibrateWorkloadResponse& response) {
    const PerDevice<std::string>& devices = response.devices;
    Table factors{"llrrrrr"};
    factors.add({"Device", "Kernel", "Compute", "Stall", "Traffic", "Activity", "Overlap"});
    for (const auto& [part, fitted] : response.fit) {
        const Correction& value = fitted.correction;
        factors.add({devices[part.device], part.kernel,
                     fmt::format("{:.3g} ± {:.2g}", value.compute, value.compute * fitted.compute_error),
                     fmt::format("{:.3g} ± {:.2g}", value.stall, value.stall * fitted.stall_error),
                     fitted.has_traffic ? fmt::format("{:.3g}", value.traffic) : "as the stall",
                     fitted.has_activity ? fmt::format("{:.3g}", value.activity) : "not fitted",
                     fitted.overlap_error > 0
                         ? fmt::format("{:.3g} ± {:.2g}", value.overlap, value.overlap * fitted.overlap_error)
                         : "not fitted"});
    }
    std::string remarks;
    for (const std::string& device : response.unchanged) {
        remarks += fmt::format(
            "The fit of {} was no closer to the runs than the workload already is, so it stays as it was.\n",
            quote(device));
    }
    Table runs{"lllrrr"};
    runs.add({"Run", "Device", "Kernel", "Measured", "Before", "Fitted"});
    for (const api::FittedKernelTime& time : response.times) {
        runs.add({time.run, devices[time.part.device], time.part.kernel, to_text(time.measured, 4),
                  to_text(time.before, 4), to_text(time.fitted, 4)});
    }
    return caveats_text(response.quality) + (response.fit.empty() ? "" : factors.text()) + remarks + "\n" +
           runs.text() +
           "\nThese times were fitted. Check the twin on a run that it has not seen, with 'soctwin compare'.\n";
}

int run_calibrate_workload(const Arguments& arguments) {
    api::CalibrateWorkloadRequest request;
    request.captures = arguments.values("CAPTURE");
    request.access = log_access(arguments);
    request.workload = arguments.value("--workload");
    request.platform = arguments.value("--platform");
    request.only_workload = arguments.value("--only-workload");
    request.output = *arguments.value("--output");
    reserve_output_name(request.output, FileKind::workload);
    const Report page{arguments};

    ConsoleListener listener;
    const api::CalibrateWorkloadResponse response = api::calibrate_workload(request, listener);
    const Json json = api::to_json(response);
    page.write({{"kind", "workload"}, {"result", json}});
    print_result(arguments.has("--json"), json, summary(response));
    return 0;
}

}  // namespace

Command calibrate_workload_command() {
    using Kind = Option::Kind;
    return {"workload",
            "Fit a workload's correction factors, from as little as one run on each device",
            "soctwin calibrate workload cpu-run gpu-run --workload polybench/gemm --platform odroid-xu3 -o gemm.yaml\n"
            "soctwin calibrate workload runs.csv --platform jetson-orin-nano -o my-network.yaml",
            {{"CAPTURE", Kind::values, "DIR",
              "Captures, a campaign's folder, traces with kernel spans, or a table of runs", true},
             {"--workload", Kind::value, "W",
              "The workload to correct; by default the capture's, or one inferred from a table"},
             {"--platform", Kind::value, "P", "The twin of the board; by default the capture's"},
             {"-o,--output", Kind::value, "FILE", "The workload file to write", true},
             only_workload_option(),
             rehearsal_option(),
             report_option(),
             json_option()},
            run_calibrate_workload};
}

}  // namespace soctwin::cli
