#include "calibration/compare/compare.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/comparison_output.hpp"
#include "cli/commands/comparison_part.hpp"
#include "cli/measurement_options.hpp"
#include "cli/report/report.hpp"
#include "cli/report/trips_json.hpp"
#include "common/console/scenario_flags.hpp"
#include "common/scenario_document.hpp"
#include "common/store/hdf5_content.hpp"
#include "common/store/hdf5_trace.hpp"
#include "common/text/table.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/description/readers.hpp"
#include "sim/scenario/idle_settings.hpp"

namespace soctwin::cli {
namespace {

yaml::Node read_twin(const Arguments& arguments) {
    const std::string platform = *arguments.value("--platform");
    std::vector<std::string> settings = arguments.values("--set");
    for (std::string& setting : settings) {
        if (!starts_with(setting, "platform.")) setting.insert(0, "platform.");
    }
    yaml::Node document = with_platform_settings(
        load_platform_document(platform, Place{printable("--platform " + platform)}), parse_overrides(settings));
    refuse_idle_platform_settings(document);
    return document;
}

/// A room that is typed, in either way, stands in place of the log's own.
std::optional<Celsius> typed_ambient(const Arguments& arguments, const yaml::Node& platform) {
    const yaml::Node* set = yaml::find_path(platform, "environment.ambient");
    const bool is_set = set != nullptr && set->kind == yaml::Node::Kind::scalar && set->place.is_typed();
    const auto text = arguments.value("--ambient");
    if (is_set && text) throw InputError{set->place, "this conflicts with --ambient; keep one"};
    if (!is_set && !text) return std::nullopt;
    return yaml::Value{is_set ? *set : typed_after("--ambient", *text)}.quantity<Celsius>(plausible_temperature);
}

CompareOptions read_options(const Arguments& arguments, const yaml::Node& platform) {
    CompareOptions options;
    if (const auto name = arguments.value("--drive")) {
        options.drive = static_cast<Drive>(yaml::Value{typed_after("--drive", *name)}.one_of(drive_names(), "drive"));
    }
    options.ambient = typed_ambient(arguments, platform);
    if (const auto text = arguments.value("--activity")) {
        options.activity = yaml::Value{typed_after("--activity", *text)}.fraction({0, 10});
    }
    Arguments clocks;
    clocks.add("--freq", arguments.values("--freq"));
    for (const Override& setting : read_overrides(clocks)) {
        options.requested_when_busy[setting.key.substr(setting.key.find('.') + 1)] =
            yaml::Value{setting.value}.quantity<Hertz>(yaml::positive);
    }
    return options;
}

std::string summary(const Comparison& comparison) {
    const auto degrees = [](Celsius value) { return fmt::format("{:.1f} °C", value.value()); };
    const auto per_sample = [](double mape) { return fmt::format("{:.1f} % a sample", 100 * mape); };
    Table table{"llrrll"};
    table.add({"Kind", "Name", "Measured", "Simulated", "Error"});
    if (const auto& time = comparison.time) {
        table.add({"time", "", to_text(time->measured, 4), to_text(time->simulated, 4),
                   fmt::format("{:+.1f} %", 100 * time->error())});
    }
    for (const SensorScore& sensor : comparison.scores.sensors) {
        table.add({"sensor", sensor.name, degrees(sensor.measured_mean), degrees(sensor.simulated_mean),
                   fmt::format("{:.2f} K RMS", sensor.rmse.value()),
                   fmt::format("{:.1f} K at worst", sensor.worst.value())});
    }
    for (const RailScore& rail : comparison.scores.rails) {
        table.add({"rail", rail.name, to_text(rail.measured_mean, 3), to_text(rail.simulated_mean, 3),
                   per_sample(rail.mape), fmt::format("{:+.1f} % in energy", 100 * rail.energy_error)});
    }
    for (const ClockScore& clock : comparison.scores.clocks) {
        table.add({"clock", clock.name, fmt::format("{:.0f} MHz", in_megahertz(clock.measured_mean)),
                   fmt::format("{:.0f} MHz", in_megahertz(clock.simulated_mean)), per_sample(clock.mape)});
    }
    return fmt::format("Driven by the log's {}, in air at {}. Values are means.\n\n{}", drive_name(comparison),
                       degrees(comparison.ambient), table.text());
}

int run_compare(const Arguments& arguments) {
    const std::string path = *arguments.value("LOG");
    const std::string platform = *arguments.value("--platform");
    const auto output = output_path(arguments, FileKind::trace);
    if (output) check_hdf5_content(*output, Hdf5Content::simulated_trace);
    const Report report{arguments};
    const yaml::Node document = read_twin(arguments);
    const Twin twin{platform, document, read_options(arguments, document)};
    if (is_campaign(path)) {
        if (output) throw InputError{Place{"-o " + printable(*output)}, "a trace is of one run; compare one capture"};
        return compare_campaign(path, twin, arguments, report);
    }
    if (arguments.values("--workload").size() > 1)
        throw InputError{"--workload: one log ran one workload; several are for a campaign's folder"};
    const ComparedRun run =
        compare_run(open_measurement(path, admission(arguments, Need::samples)), twin, arguments.value("--workload"));
    const Comparison& comparison = run.comparison;
    AlwaysIdle idle;
    idle.observe(comparison.idle_settings);
    idle.refuse();
    const Json json = comparison_json(comparison, run.log.quality, run.was_fitted);
    for (const std::string& warning : comparison.warnings) warn(warning);
    const bool is_whole = comparison.status.outcome == Outcome::completed;
    if (output && is_whole) attempt_output([&] { write_hdf5_trace(*output, comparison.simulated); });
    if (report.is_wanted()) {
        report.write({{"kind", "comparison"},
                      {"name", path + " and " + platform},
                      {"result", json},
                      {"trips", trips_json(read_platform(yaml::Value{document}))},
                      {"traces", comparison_traces(comparison.measured, comparison.simulated, comparison.scores)}});
    }
    if (arguments.has("--json")) {
        print_json(json);
    } else {
        print(caveats_text(run.log.quality) + summary(comparison) +
              (run.was_fitted ? "\nThe twin was fitted to this log, so this is no prediction.\n" : ""));
    }
    if (!is_whole) throw RunError{"the twin stopped before the log's end: " + comparison.status.cause};
    return 0;
}

}  // namespace

std::string drive_name(const Comparison& comparison) {
    return drive_names()[static_cast<std::size_t>(comparison.drive)];
}

Json comparison_json(const Comparison& comparison, const Quality& quality, bool was_fitted) {
    Json document{{"drive", drive_name(comparison)},         {"status", name_of(comparison.status.outcome)},
                  {"caveats", caveats_json(quality)},        {"was_fitted", was_fitted},
                  {"ambient_c", comparison.ambient.value()}, {"time", {{"error", nullptr}}}};
    document.update(scores_json(comparison.scores));
    if (const auto& time = comparison.time) {
        document["time"] = {
            {"error", time->error()}, {"measured_s", time->measured.value()}, {"simulated_s", time->simulated.value()}};
    }
    return document;
}

Command compare_command() {
    using Kind = Option::Kind;
    return {
        "compare",
        "Replay a board's log on the twin, and show the errors channel by channel",
        "soctwin compare board.csv --platform odroid-xu3\n"
        "soctwin compare board.csv --platform odroid-xu4 --drive load --freq big=2GHz\n"
        "soctwin compare captures --platform my-board.yaml --workload my-gemm.yaml --report runs.html",
        {{"LOG", Kind::value, "", "A text log, a capture, a campaign's folder or an HDF5 trace", true},
         {"--platform", Kind::value, "P", "A bundled platform or a file", true},
         {"--workload", Kind::values, "W",
          "In place of the capture's, such as a fitted one; for a campaign, one for each program"},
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
