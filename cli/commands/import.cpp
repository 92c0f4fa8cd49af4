#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "calibration/logs/alignment.hpp"
#include "cli/commands/commands.hpp"
#include "cli/log_options.hpp"
#include "common/console/outputs.hpp"
#include "common/console/program.hpp"
#include "common/store/hdf5_content.hpp"
#include "common/store/hdf5_trace.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::cli {
namespace {

double mean_of(const Channel& channel) {
    return std::accumulate(channel.value.begin(), channel.value.end(), 0.0) / static_cast<double>(channel.value.size());
}

Json rejected_by_cause(const Rejected& rejected) {
    return {{"broken_rows", rejected.broken_rows}, {"time_steps", rejected.time_steps},
            {"unreadable", rejected.unreadable},   {"spikes", rejected.spikes},
            {"drop_outs", rejected.drop_outs},     {"counter_wraps", rejected.counter_wraps}};
}

Json to_json(const Log& log) {
    Json channels = Json::array();
    for (const Channel& channel : log.trace.channels) {
        const auto [least, most] = std::minmax_element(channel.value.begin(), channel.value.end());
        channels.push_back({{"name", channel.name},
                            {"kind", name_of(channel.kind)},
                            {"unit", unit_of(channel.kind)},
                            {"mean", mean_of(channel)},
                            {"min", *least},
                            {"max", *most},
                            {"samples", channel.value.size()}});
    }
    return {{"format", log.notes.format},
            {"samples", log.samples},
            {"duration_s", log.trace.duration().value()},
            {"channels", channels},
            {"rejected", log.notes.rejected.total()},
            {"rejected_by_cause", rejected_by_cause(log.notes.rejected)}};
}

std::string summary(const Log& log) {
    Table table{"llrrrrl"};
    table.add({"kind", "name", "samples", "min", "mean", "max", "unit"});
    const auto number = [](double value) { return fmt::format("{:.4g}", value); };
    for (const Channel& channel : log.trace.channels) {
        const auto [least, most] = std::minmax_element(channel.value.begin(), channel.value.end());
        table.add({std::string{name_of(channel.kind)}, channel.name, std::to_string(channel.value.size()),
                   number(*least), number(mean_of(channel)), number(*most), std::string{unit_of(channel.kind)}});
    }
    std::vector<std::string> faults;
    const Json causes = rejected_by_cause(log.notes.rejected);
    for (const auto& cause : causes.items()) {
        if (cause.value() != 0) faults.push_back(replace_all(cause.key(), "_", " ") + " " + cause.value().dump());
    }
    return fmt::format("{} samples over {} (format: {})\n\n{}\nRejected: {}\n", log.samples,
                       to_text(log.trace.duration()), printable(log.notes.format), table.text("  "),
                       faults.empty() ? "nothing" : join(faults));
}

/// Adds the log that --align names, and returns how it was placed.
Json align_second_log(Log& log, const Arguments& arguments) {
    Log other = open_log(*arguments.value("--align"), {arguments.value("--align-format")});
    Json placed;
    if (const auto given = arguments.value("--offset")) {
        yaml::Node offset = yaml::Node::scalar(*given);
        offset.place = Place{"--offset " + printable(*given)};
        placed = {{"offset_s", yaml::Value{offset}.quantity<Seconds>(yaml::any_sign).value()}};
    } else {
        const Alignment found = find_alignment(log.trace, other.trace);
        placed = {{"offset_s", found.offset.value()},
                  {"correlation", found.correlation},
                  {"signals", {found.reference_signal, found.other_signal}}};
        if (ends_with(found.reference_signal, "temperature") != ends_with(found.other_signal, "temperature")) {
            warn("temperature follows load late, so the offset includes that lag; --offset sets another");
        }
    }
    merge_logs(log, std::move(other), Seconds{placed["offset_s"].get<double>()});
    return placed;
}

std::string summary_of_alignment(const Json& placed) {
    std::string text =
        fmt::format("Offset: the second log starts at {:.3f} s of the first", placed["offset_s"].get<double>());
    if (!placed.contains("correlation")) return text + ", as given\n";
    return text + fmt::format(" (correlation {:.3f} between {})\n", placed["correlation"].get<double>(),
                              printable(join(placed["signals"].get<std::vector<std::string>>(), " and ")));
}

int run_import(const Arguments& arguments) {
    const std::string path = *arguments.value("LOG");
    const auto second_path = arguments.value("--align");
    const auto output = output_path(arguments, FileKind::trace);
    Log log = open_log(path, log_options(arguments));
    const bool is_measured = log.trace.header.origin == TraceOrigin::measured;
    if (output) check_hdf5_content(*output, is_measured ? Hdf5Content::measured_trace : Hdf5Content::simulated_trace);
    const Json alignment = second_path ? align_second_log(log, arguments) : Json{};
    show_warnings(log.notes);
    if (output) attempt_output([&] { write_hdf5_trace(*output, log.trace); });
    if (arguments.has("--json")) {
        Json document = to_json(log);
        if (second_path) document["alignment"] = alignment;
        print_json(document);
    } else {
        print(summary(log) + (second_path ? summary_of_alignment(alignment) : ""));
    }
    return 0;
}

}  // namespace

Command import_command() {
    return {
        "import",
        "Turn a board's log into a trace, and reject its sensor faults",
        "soctwin import board.csv -o board.h5\nsoctwin import board.csv --align meter.csv -o both.h5",
        {{"LOG", Option::Kind::value, "", "A text log, a capture folder or an HDF5 trace", true},
         {"-o,--output", Option::Kind::value, "FILE", "The HDF5 trace to write; without it the log is only checked"},
         format_option(),
         {"--align", Option::Kind::value, "LOG", "A second log on another clock, to line up and add"},
         needing("--align", {"--align-format", Option::Kind::value, "NAME|FILE", "The second log's format"}),
         needing("--align", {"--offset", Option::Kind::value, "TIME",
                             "When the second log starts in the first, in place of a search"}),
         json_option()},
        run_import};
}

}  // namespace soctwin::cli
