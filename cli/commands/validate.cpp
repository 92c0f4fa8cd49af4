#include "api/calibration/validate.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/console_listener.hpp"
#include "cli/measurement_options.hpp"
#include "cli/report/report.hpp"
#include "common/console/program.hpp"
#include "common/files/bundle.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"

namespace soctwin::cli {
namespace {

using Status = Check::Status;

std::optional<std::filesystem::path> data_folder(const Arguments& arguments) {
    if (const auto given = arguments.value("--data")) {
        if (!std::filesystem::is_directory(*given))
            throw InputError{Place{"--data " + printable(*given)}, "there is no such folder"};
        return *given;
    }
    const char* inherited = std::getenv("SOCTWIN_DATA");
    if (inherited == nullptr || *inherited == '\0') return std::nullopt;
    return inherited;
}

std::string checks_text(const std::vector<Check>& checks, bool in_full) {
    Table table{"lrrrrl"};
    table.add({"Check", "Error", "Baseline", "Limit", "Recorded", "Status"});
    std::string notes;
    std::string last_note;
    for (const Check& check : checks) {
        std::vector<std::string> marks{std::string{name_of(check.status)}};
        for (const auto& caveat : check.quality.caveats) marks.emplace_back(name_of(caveat.first));
        table.add({check.name, figure_text(check.error, check.unit), figure_text(check.baseline, check.unit),
                   figure_text(check.limit, check.unit), figure_text(check.recorded, check.unit), join(marks)});
        const bool needs_note = check.status == Status::fail || check.status == Status::skipped ||
                                (!check.runs.empty() && !check.note.empty());
        if (in_full) {
            notes += fmt::format("{}\n  {}\n", printable(check.name), check.protocol);
            if (!check.baseline_protocol.empty()) notes += "  Baseline: " + check.baseline_protocol + "\n";
            if (!check.note.empty()) notes += "  " + printable(check.note) + "\n";
        } else if (needs_note) {
            notes += printable(check.name + ": " + (check.note == last_note ? "the same" : check.note)) + "\n";
            last_note = check.note;
        }
    }
    const std::size_t losses = count_of(checks, Status::loses);
    const std::size_t misses = count_of(checks, Status::misses);
    return table.text() + "\n" + notes + (notes.empty() ? "" : "\n") +
           fmt::format("{} within limits, {} failing, {} skipped, {} for information{}{}\n",
                       count_of(checks, Status::pass), count_of(checks, Status::fail),
                       count_of(checks, Status::skipped), count_of(checks, Status::info),
                       misses > 0 ? fmt::format(", {} short of their target", misses) : "",
                       losses > 0 ? fmt::format(", {} worse than their baseline", losses) : "");
}

Quality quality_of(const std::vector<Check>& checks) {
    Quality quality;
    for (const Check& check : checks) quality.add(check.quality);
    return quality;
}

int validate(const Arguments& arguments) {
    const Report report{arguments};
    api::ValidateRequest request;
    request.suite = arguments.value("--suite");
    request.data = data_folder(arguments);
    request.only = arguments.values("--only");
    request.overrides = parse_overrides(arguments.values("--set"));
    request.requires_all = arguments.has("--require-all");
    request.updates_baseline = arguments.has("--update-baseline");
    request.is_rehearsal = arguments.has("--rehearsal");
    ConsoleListener listener;
    const api::ValidateResponse response = api::validate(request, listener);
    report.write({{"kind", "validate"}, {"result", api::to_json(response)}});
    print_result(arguments.has("--json"), api::to_json(response),
                 caveats_text(quality_of(response.checks)) + checks_text(response.checks, arguments.has("--verbose")));
    return response.has_failed() ? 1 : 0;
}

int refit(const Arguments& arguments) {
    const auto data = data_folder(arguments);
    if (!data) throw InputError{"the refit needs the measured data sets; pass --data DIR or set SOCTWIN_DATA"};
    ConsoleListener listener;
    api::calibrate_shipped(*data, listener);
    print_result(
        arguments.has("--json"), {{"bundle", bundle_root().string()}},
        fmt::format("Rewrote the fitted values in {}. Check them with 'soctwin validate'.\n", bundle_root().string()));
    return 0;
}

Option data_option() {
    return {"--data", Option::Kind::value, "DIR", "The folder of measured data sets; by default $SOCTWIN_DATA"};
}

}  // namespace

Command validate_command() {
    using Kind = Option::Kind;
    return {"validate",
            "Check the twin's accuracy against its limits and its recorded figures",
            "soctwin validate --only published\nsoctwin validate --suite my-suite.yaml",
            {data_option(),
             {"--suite", Kind::value, "FILE", "Your own captures, platform and limits, in place of the shipped checks"},
             {"--only", Kind::values, "PREFIX", "Run only the checks whose name starts so"},
             {"--set", Kind::values, "platform.KEY=VALUE", "Try a change to the platforms"},
             {"--require-all", Kind::flag, "", "Fail a shipped check that is skipped for lack of its data"},
             {"--update-baseline", Kind::flag, "", "Record the figures that are within their limits"},
             {"-v,--verbose", Kind::flag, "", "Print each check's protocol and details"},
             rehearsal_option(),
             report_option(),
             json_option()},
            validate};
}

Command calibrate_shipped_command() {
    return {"shipped",
            "Refit every shipped parameter from the measured data, and rewrite the bundled files",
            "soctwin calibrate shipped --data data/",
            {data_option(), json_option()},
            refit};
}

}  // namespace soctwin::cli
