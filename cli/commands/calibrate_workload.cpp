#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "calibration/fit/workload_runs.hpp"
#include "calibration/logs/checksum.hpp"
#include "calibration/logs/log.hpp"
#include "cli/commands/commands.hpp"
#include "cli/report/report.hpp"
#include "common/console/program.hpp"
#include "common/files/output_file.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "common/trace/capture.hpp"
#include "common/yaml/emit.hpp"

namespace soctwin::cli {
namespace {

struct Input {
    std::string name;
    std::string sha256;
    RecordedRun run;
};

/// A campaign's folder gives its runs, less those that it keeps back to check the fit.
std::vector<std::string> runs_in(const std::string& path) {
    if (!std::filesystem::is_directory(path) || is_capture(path)) return {path};
    std::vector<std::string> runs;
    for (const auto& capture : captures_in(path)) {
        auto attributes = read_capture_header(capture).attributes;
        if (attributes["experiment"] == "run" && attributes["role"] != "check") runs.push_back(capture.string());
    }
    if (runs.empty()) throw InputError{Place{printable(path)}, "the folder holds no capture of a workload's run"};
    return runs;
}

std::vector<Input> read_inputs(const Arguments& arguments) {
    std::vector<Input> inputs;
    for (const std::string& path : arguments.values("CAPTURE")) {
        for (const std::string& name : runs_in(path)) {
            const Log log = open_log(name);
            inputs.push_back({name, log.notes.sha256, read_recorded_run(log.trace, name, arguments)});
            for (const std::string& warning : log.notes.warnings) warn(warning);
            for (const std::string& warning : inputs.back().run.warnings) warn(warning);
            const Scenario& first = inputs.front().run.measured.scenario;
            const Scenario& last = inputs.back().run.measured.scenario;
            if (first.workload.name != last.workload.name || first.platform.name != last.platform.name) {
                throw InputError{Place{printable(name)},
                                 "its workload or platform is not that of the first run; "
                                 "name them with --workload and --platform"};
            }
        }
    }
    return inputs;
}

void report(std::vector<Input> inputs, const WorkloadFit& fit, const Arguments& arguments, const Report& page) {
    const std::vector<std::string> devices = inputs.front().run.measured.scenario.platform.processor_names();
    Json json{{"setup", inputs.front().run.measured.scenario.setup}};
    Table factors{"llrrr"};
    factors.add({"Device", "Kernel", "Compute", "Stall", "Activity"});
    for (const auto& [part, fitted] : fit) {
        const Correction& value = fitted.correction;
        json["factors"].push_back({{"device", devices[part.device]},
                                   {"kernel", part.kernel},
                                   {"compute", value.compute},
                                   {"compute_error", value.compute * fitted.compute_error},
                                   {"stall", value.stall},
                                   {"stall_error", value.stall * fitted.stall_error},
                                   {"traffic", value.traffic},
                                   {"activity", fitted.has_activity ? Json(value.activity) : Json()}});
        factors.add({devices[part.device], part.kernel,
                     fmt::format("{:.3g} ± {:.2g}", value.compute, value.compute * fitted.compute_error),
                     fmt::format("{:.3g} ± {:.2g}", value.stall, value.stall * fitted.stall_error),
                     fitted.has_activity ? fmt::format("{:.3g}", value.activity) : "not measured"});
    }
    Table runs{"lllrrr"};
    runs.add({"Run", "Device", "Kernel", "Measured", "Before", "Fitted"});
    for (Input& input : inputs) {
        TimedRun& run = input.run.measured;
        const auto before = simulated_times(run);
        apply_fit(fit, run.scenario);
        for (const auto& [part, after] : simulated_times(run)) {
            json["runs"].push_back({{"run", input.name},
                                    {"device", devices[part.device]},
                                    {"kernel", part.kernel},
                                    {"measured_s", run.times[part].value()},
                                    {"before_s", before.at(part).value()},
                                    {"fitted_s", after.value()}});
            runs.add({input.name, devices[part.device], part.kernel, to_text(run.times[part], 4),
                      to_text(before.at(part), 4), to_text(after, 4)});
        }
    }
    page.write({{"kind", "workload"}, {"result", json}});
    if (arguments.has("--json")) {
        print_json(json);
    } else {
        print(factors.text() + "\n" + runs.text() +
              "\nThese times were fitted. Check the twin on a run that it has not seen, with 'soctwin compare'.\n");
    }
}

int run(const Arguments& arguments) {
    const std::string destination = *arguments.value("--output");
    OutputFile output{destination};
    const Report page{arguments};
    const std::vector<Input> inputs = read_inputs(arguments);
    std::vector<TimedRun> runs;
    std::string checksums;
    for (const Input& input : inputs) {
        runs.push_back(input.run.measured);
        checksums += input.sha256;
    }
    const WorkloadFit fit = fit_workload(runs);
    if (fit.empty()) throw InputError{"every kernel time in these runs is 0; record a longer run"};
    const std::string source =
        fmt::format("{} run(s) with sha256 {:.16}", runs.size(), runs.size() == 1 ? checksums : sha256_of(checksums));
    output.write(
        yaml::emit(corrected_workload(inputs.front().run.workload, fit, runs.front().scenario, source, destination)));
    report(inputs, fit, arguments, page);
    output.commit();
    return 0;
}

}  // namespace

Command calibrate_workload_command() {
    using Kind = Option::Kind;
    return {"workload",
            "Fit a workload's correction factors, from as little as one run on each device",
            "soctwin calibrate workload cpu-run gpu-run --workload polybench/gemm --platform odroid-xu3 -o gemm.yaml",
            {{"CAPTURE", Kind::values, "DIR", "Captures, a campaign's folder, or traces with kernel spans", true},
             {"--workload", Kind::value, "W", "The workload to correct; by default the capture's"},
             {"--platform", Kind::value, "P", "The twin of the board; by default the capture's"},
             {"-o,--output", Kind::value, "FILE", "The workload file to write", true},
             report_option(),
             json_option()},
            run};
}

}  // namespace soctwin::cli
