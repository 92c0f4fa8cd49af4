#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "api/calibration/compare_log.hpp"
#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/compare_campaign.hpp"
#include "cli/commands/compare_table.hpp"
#include "cli/commands/comparison_part.hpp"
#include "cli/console_listener.hpp"
#include "cli/measurement_options.hpp"
#include "cli/report/report.hpp"
#include "cli/report/trips_json.hpp"
#include "cli/result_output.hpp"
#include "common/console/scenario_flags.hpp"
#include "common/text/table.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/description/readers.hpp"

namespace soctwin::cli {
namespace {

api::TwinRequest read_twin(const Arguments& arguments) {
    api::TwinRequest twin;
    twin.platform = *arguments.value("--platform");
    std::vector<std::string> assignments = arguments.values("--set");
    for (std::string& assignment : assignments) {
        if (!starts_with(assignment, "platform.")) assignment.insert(0, "platform.");
    }
    twin.overrides = parse_overrides(assignments);
    if (const auto name = arguments.value("--drive")) {
        twin.drive = static_cast<Drive>(yaml::Value{typed_after("--drive", *name)}.one_of(drive_names(), "drive"));
    }
    if (const auto text = arguments.value("--ambient")) {
        twin.ambient = yaml::Value{typed_after("--ambient", *text)}.quantity<Celsius>(plausible_temperature);
    }
    if (const auto text = arguments.value("--activity")) {
        twin.activity = yaml::Value{typed_after("--activity", *text)}.fraction({0, 10});
    }
    Arguments clocks;
    clocks.add("--freq", arguments.values("--freq"));
    for (const Override& setting : read_overrides(clocks)) {
        twin.requested_when_busy[setting.key.substr(setting.key.find('.') + 1)] =
            yaml::Value{setting.value}.quantity<Hertz>(yaml::positive);
    }
    return twin;
}

std::string summary(const Comparison& comparison) {
    const auto degrees = [](Celsius value) { return fmt::format("{:.1f} °C", value.value()); };
    const auto per_sample = [](double mape) { return fmt::format("{:.1f} % a sample", 100 * mape); };
    Table table{"llrrll"};
    table.add({"Kind", "Name", "Measured", "Simulated", "Error"});
    if (const auto& time = comparison.time) {
        table.add({"time", "", to_text(time->measured, 4), to_text(time->simulated, 4), change_text(time->error())});
    }
    for (const SensorScore& sensor : comparison.scores.sensors) {
        table.add({"sensor", sensor.name, degrees(sensor.measured_mean), degrees(sensor.simulated_mean),
                   fmt::format("{:.2f} K RMS", sensor.rmse.value()),
                   fmt::format("{:.1f} K at worst", sensor.worst.value())});
    }
    for (const RailScore& rail : comparison.scores.rails) {
        table.add({"rail", rail.name, to_text(rail.measured_mean, 3), to_text(rail.simulated_mean, 3),
                   per_sample(rail.mape), change_text(rail.energy_error) + " in energy"});
    }
    for (const ClockScore& clock : comparison.scores.clocks) {
        table.add({"clock", clock.name, fmt::format("{:.0f} MHz", in_megahertz(clock.measured_mean)),
                   fmt::format("{:.0f} MHz", in_megahertz(clock.simulated_mean)), per_sample(clock.mape)});
    }
    return fmt::format("Driven by the log's {}, in air at {}. Values are means.\n\n{}", name_of(comparison.drive),
                       degrees(comparison.ambient), table.text());
}

int run_compare_log(const api::CompareLogRequest& request, bool as_json, const Report& page) {
    ConsoleListener listener;
    const api::CompareLogResponse response = api::compare_log(request, listener);
    const ComparedRun& run = response.run;
    const Comparison& comparison = run.comparison;
    const Json json = api::to_json(response);
    if (page.is_wanted()) {
        page.write({{"kind", "comparison"},
                    {"name", request.log.string() + " and " + response.twin.platform},
                    {"result", json},
                    {"trips", trips_json(read_platform(yaml::Value{response.twin.document}))},
                    {"traces", comparison_traces(comparison.measured, comparison.simulated, comparison.scores)}});
    }
    print_result(as_json, json,
                 caveats_text(run.log.quality) + summary(comparison) +
                     (run.was_fitted ? "\nThe twin was fitted to this log, so this is no prediction.\n" : ""));
    if (comparison.status.outcome != Outcome::completed)
        throw RunError{"the twin stopped before the log's end: " + comparison.status.cause};
    return 0;
}

int run_compare(const Arguments& arguments) {
    const std::string path = *arguments.value("LOG");
    const auto output = output_path(arguments, FileKind::trace);
    const Report page{arguments};
    const api::LogAccess access = log_access(arguments);
    const api::TwinRequest twin = read_twin(arguments);
    const std::vector<std::string> workloads = arguments.values("--workload");
    const bool as_json = arguments.has("--json");
    const auto only_workload = arguments.value("--only-workload");
    if (looks_like_table_of_runs(path, workloads.empty() && !only_workload)) {
        if (workloads.size() != 1)
            throw InputError{Place{printable(path)},
                             "a table of runs needs one --workload; 'calibrate workload' can infer it"};
        if (output || page.is_wanted() || arguments.has("--format"))
            throw InputError{
                Place{printable(path)},
                "a table of runs has no trace, page or log format; drop -o, --report and --format, and use --json"};
        return run_compare_table({path, twin, workloads.front(), only_workload}, as_json);
    }
    if (only_workload)
        throw InputError{Place{printable(path)}, "--only-workload needs a table of runs, with a column time_s"};
    if (is_campaign(path)) {
        if (output) throw InputError{Place{"-o " + printable(*output)}, "a trace is of one run; compare one capture"};
        return run_compare_campaign({path, access, twin, workloads}, as_json, page);
    }
    if (workloads.size() > 1)
        throw InputError{"--workload: one log ran one workload; several are for a campaign's folder"};
    return run_compare_log({path, access, twin, arguments.value("--workload"), output}, as_json, page);
}

}  // namespace

Command compare_command() {
    using Kind = Option::Kind;
    return {
        "compare",
        "Replay a board's log on the twin, and show the errors channel by channel",
        "soctwin compare board.csv --platform odroid-xu3\n"
        "soctwin compare board.csv --platform odroid-xu4 --drive load --freq big=2GHz\n"
        "soctwin compare runs.csv --platform jetson-orin-nano --workload my-network.yaml\n"
        "soctwin compare captures --platform my-board.yaml --workload my-gemm.yaml --report runs.html",
        {{"LOG", Kind::value, "", "A text log, a capture, a campaign's folder, an HDF5 trace or a table of runs", true},
         {"--platform", Kind::value, "P", "A bundled platform or a file", true},
         {"--workload", Kind::values, "W",
          "In place of the capture's, such as a fitted one; for a campaign, one for each program"},
         only_workload_option(),
         {"--drive", Kind::value, "power|load|scenario",
          "What the twin is given; by default the first that the log has of scenario, power and load"},
         {"--ambient", Kind::value, "T", "The room's temperature, in place of the platform's"},
         {"--freq", Kind::values, "CLOCKS", "For a load: what was requested while busy, like big=2GHz"},
         {"--activity", Kind::value, "FACTOR", "For a load: how much its programs switch; by default as fitted, or 1"},
         {"--set", Kind::values, "KEY=VALUE", "Any platform key"},
         {"-o,--output", Kind::value, "FILE.h5", "Write the simulated trace"},
         rehearsal_option(),
         format_option(),
         report_option(),
         json_option()},
        run_compare};
}

}  // namespace soctwin::cli
