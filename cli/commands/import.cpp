#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "calibration/logs/log.hpp"
#include "cli/commands/commands.hpp"
#include "cli/log_options.hpp"
#include "cli/program.hpp"
#include "common/store/hdf5_trace.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"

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
        table.add({std::string{name_of(channel.kind)}, channel.name, std::to_string(channel.value.size()), number(*least),
                   number(mean_of(channel)), number(*most), std::string{unit_of(channel.kind)}});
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

int run_import(const Arguments& arguments) {
    const std::string path = *arguments.value("LOG");
    const auto output = arguments.value("--output");
    if (output) refuse_to_overwrite(*output, {path});
    const Log log = open_log(path, log_options(arguments));
    show_warnings(log.notes);
    if (output) write_hdf5_trace(*output, log.trace);
    if (arguments.has("--json")) {
        print_json(to_json(log));
    } else {
        print(summary(log));
    }
    return 0;
}

}  // namespace

Command import_command() {
    return {"import",
            "Turn a board's log into a trace, and reject its sensor faults",
            "soctwin import board.csv -o board.h5",
            {{"LOG", Option::Kind::value, "", "A text log, a capture folder or an HDF5 trace", true},
             {"-o,--output", Option::Kind::value, "FILE", "The HDF5 trace to write; without it the log is only checked"},
             format_option(),
             json_option()},
            run_import};
}

}  // namespace soctwin::cli
