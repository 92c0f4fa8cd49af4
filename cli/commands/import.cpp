#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/calibration/import_log.hpp"
#include "calibration/compare/signals.hpp"
#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/console_listener.hpp"
#include "cli/log_options.hpp"
#include "common/console/outputs.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::cli {
namespace {

api::ImportRequest read_import_request(const Arguments& arguments) {
    api::ImportRequest request;
    request.log = *arguments.value("LOG");
    request.format = arguments.value("--format");
    request.output = output_path(arguments, FileKind::trace);
    if (const auto path = arguments.value("--align")) {
        api::SecondLog second{*path, arguments.value("--align-format"), {}};
        if (const auto text = arguments.value("--offset"))
            second.offset = yaml::Value{typed_after("--offset", *text)}.quantity<Seconds>(yaml::any_sign);
        request.second_log = second;
    }
    return request;
}

std::string summary(const api::ImportResponse& response) {
    const Log& log = response.log;
    Table table{"llrrrrl"};
    table.add({"kind", "name", "samples", "min", "mean", "max", "unit"});
    const auto number = [](double value) { return fmt::format("{:.4g}", value); };
    for (const Channel& channel : log.trace.channels) {
        const auto [least, most] = std::minmax_element(channel.value.begin(), channel.value.end());
        table.add({std::string{name_of(channel.kind)}, channel.name, std::to_string(channel.value.size()),
                   number(*least), number(mean_of(channel.value)), number(*most), std::string{unit_of(channel.kind)}});
    }
    std::vector<std::string> faults;
    const Json causes = api::to_json(response).at("rejected_by_cause");
    for (const auto& cause : causes.items()) {
        if (cause.value() != 0) faults.push_back(replace_all(cause.key(), "_", " ") + " " + cause.value().dump());
    }
    return fmt::format("{} samples over {} (format: {})\n\n{}\nRejected: {}\n", log.samples,
                       to_text(log.trace.duration()), printable(log.notes.format), table.text("  "),
                       faults.empty() ? "nothing" : join(faults));
}

std::string summary_of_alignment(const api::ImportResponse& response) {
    if (!response.offset) return "";
    const std::string text =
        fmt::format("Offset: the second log starts at {:.3f} s of the first", response.offset->value());
    const auto& found = response.alignment;
    if (!found) return text + ", as given\n";
    return text + fmt::format(" (correlation {:.3f} between {})\n", found->correlation,
                              printable(found->reference_signal + " and " + found->other_signal));
}

int run_import(const Arguments& arguments) {
    ConsoleListener listener;
    const api::ImportResponse response = api::import_log(read_import_request(arguments), listener);
    print_result(arguments.has("--json"), api::to_json(response), summary(response) + summary_of_alignment(response));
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
