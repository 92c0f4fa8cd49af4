#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "calibration/fit/workload_runs.hpp"
#include "calibration/logs/checksum.hpp"
#include "cli/commands/commands.hpp"
#include "cli/measurement_options.hpp"
#include "cli/report/report.hpp"
#include "common/console/program.hpp"
#include "common/console/scenario_flags.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "common/yaml/emit.hpp"

namespace soctwin::cli {
namespace {

struct Input {
    LogRecord record;
    RecordedRun run;
};

std::vector<Input> read_inputs(const Arguments& arguments) {
    std::vector<Input> inputs;
    visit_logs_to_fit(arguments.values("CAPTURE"), "run", admission(arguments, Need::results), [&](Measurement each) {
        inputs.push_back({each.record, read_recorded_run(each.trace, each.record.name, read_overrides(arguments))});
        for (const std::string& warning : inputs.back().run.warnings) warn(warning);
        const Scenario& first = inputs.front().run.measured.scenario;
        const Scenario& last = inputs.back().run.measured.scenario;
        if (first.workload.name != last.workload.name || first.platform.name != last.platform.name) {
            throw InputError{Place{each.record.name},
                             "its workload or platform is not that of the first run; "
                             "name them with --workload and --platform"};
        }
    });
    return inputs;
}

void report(std::vector<Input> inputs, const WorkloadFit& fit, const std::vector<std::size_t>& unchanged,
            const Arguments& arguments, const Report& page) {
    const std::vector<std::string> devices = inputs.front().run.measured.scenario.platform.processor_names();
    Json json{{"setup", inputs.front().run.measured.scenario.setup},
              {"factors", Json::array()},
              {"unchanged", Json::array()}};
    Quality quality;
    for (const Input& input : inputs) quality.add(input.record.quality);
    json["caveats"] = caveats_json(quality);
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
    std::string remarks;
    for (const std::size_t device : unchanged) {
        json["unchanged"].push_back(devices[device]);
        remarks += fmt::format(
            "The fit of {} was no closer to the runs than the workload already is, so it stays as it was.\n",
            quote(devices[device]));
    }
    Table runs{"lllrrr"};
    runs.add({"Run", "Device", "Kernel", "Measured", "Before", "Fitted"});
    for (Input& input : inputs) {
        TimedRun& run = input.run.measured;
        const auto before = simulated_times(run);
        apply_fit(fit, run.scenario);
        for (const auto& [part, after] : simulated_times(run)) {
            json["runs"].push_back({{"run", input.record.name},
                                    {"device", devices[part.device]},
                                    {"kernel", part.kernel},
                                    {"measured_s", run.times[part].value()},
                                    {"before_s", before.at(part).value()},
                                    {"fitted_s", after.value()}});
            runs.add({input.record.name, devices[part.device], part.kernel, to_text(run.times[part], 4),
                      to_text(before.at(part), 4), to_text(after, 4)});
        }
    }
    page.write({{"kind", "workload"}, {"result", json}});
    if (arguments.has("--json")) {
        print_json(json);
    } else {
        print(caveats_text(quality) + (fit.empty() ? "" : factors.text()) + remarks + "\n" + runs.text() +
              "\nThese times were fitted. Check the twin on a run that it has not seen, with 'soctwin compare'.\n");
    }
}

int run(const Arguments& arguments) {
    const std::string destination = *arguments.value("--output");
    reserve_output_name(destination, FileKind::workload);
    const Report page{arguments};
    const std::vector<Input> inputs = read_inputs(arguments);
    check_content(destination, FileKind::workload);
    std::vector<TimedRun> runs;
    std::vector<LogRecord> records;
    std::string checksums;
    for (const Input& input : inputs) {
        runs.push_back(input.run.measured);
        records.push_back(input.record);
        checksums += input.record.sha256;
    }
    WorkloadFit fit = fit_workload(runs);
    if (fit.empty()) throw InputError{"every kernel time in these runs is 0; record a longer run"};
    const std::vector<std::size_t> unchanged = revert_if_worse(fit, runs);
    const std::string source =
        fmt::format("{} run(s) with sha256 {:.16}", runs.size(), runs.size() == 1 ? checksums : sha256_of(checksums));
    yaml::Node corrected = corrected_workload(inputs.front().run.workload, fit, runs.front().scenario,
                                              provenance_of_fit(records, source), destination);
    record_fitted_logs(records, corrected);
    save_output(destination, yaml::emit(corrected));
    report(inputs, fit, unchanged, arguments, page);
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
             rehearsal_option(),
             report_option(),
             json_option()},
            run};
}

}  // namespace soctwin::cli
