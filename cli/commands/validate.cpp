#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "calibration/studies/refit/refit_shipped.hpp"
#include "calibration/studies/shipped_suite.hpp"
#include "cli/commands/commands.hpp"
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

Json checks_json(const std::vector<Check>& checks, double margin) {
    const auto or_null = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
    Json json{{"margin", margin}, {"checks", Json::array()}};
    for (const Check& check : checks) {
        json["checks"].push_back({{"name", check.name},
                                  {"protocol", check.protocol},
                                  {"unit", name_of(check.unit)},
                                  {"error", or_null(check.error)},
                                  {"baseline", or_null(check.baseline)},
                                  {"baseline_protocol", check.baseline_protocol},
                                  {"limit", or_null(check.limit)},
                                  {"recorded", or_null(check.recorded)},
                                  {"status", name_of(check.status)},
                                  {"note", check.note},
                                  {"signed_errors", check.signed_errors},
                                  {"caveats", caveats_json(check.quality)}});
        for (const RunFigure& run : check.runs) {
            Json& own = json["checks"].back()["runs"].emplace_back(Json{{"name", run.log}, {"error", run.error}});
            if (run.time)
                own.update({{"measured_s", run.time->measured.value()}, {"simulated_s", run.time->simulated.value()}});
        }
        for (const Prediction& point : check.predictions.points) {
            json["checks"].back()["points_unit"] = check.predictions.unit;
            json["checks"].back()["points"].push_back(
                {{"label", point.label}, {"measured", point.measured}, {"predicted", point.predicted}});
        }
    }
    return json;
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
    return table.text() + "\n" + notes + (notes.empty() ? "" : "\n") +
           fmt::format("{} within limits, {} failing, {} skipped, {} for information\n", count_of(checks, Status::pass),
                       count_of(checks, Status::fail), count_of(checks, Status::skipped),
                       count_of(checks, Status::info));
}

/// The recorded checks that the suite does not have, among those that --only selects.
std::vector<Check> vanished_from(const Suite& suite, const std::vector<std::string>& only) {
    std::set<std::string> names;
    for (const CheckGroup& group : suite.groups) {
        for (const Check& check : group.checks) names.insert(check.name);
    }
    std::vector<Check> checks = stale_checks(suite.baseline_file, names);
    const auto is_unwanted = [&](const Check& check) { return !is_selected(check, only); };
    checks.erase(std::remove_if(checks.begin(), checks.end(), is_unwanted), checks.end());
    return checks;
}

/// Refuses a file that is an input, or that holds anything but figures.
void reserve_baseline(const Suite& suite) {
    note_output(suite.baseline_file, InPlace::yes);
    check_baseline_file(suite.baseline_file);
    const OutputFile trial{suite.baseline_file};
}

void update_baseline(const Suite& suite, const std::vector<std::string>& only, const std::vector<Check>& checks) {
    // A campaign's checks vanish with its folder, and a missing folder is a failure and not a change to accept.
    const std::vector<Check> dropped =
        count_of(checks, Status::fail) == 0 ? vanished_from(suite, only) : std::vector<Check>{};
    const std::optional<std::string> text = updated_baseline(suite.baseline_file, checks, dropped);
    if (!text || !save_output(suite.baseline_file, *text)) return;
    for (const Check& check : dropped) warn(quote(check.name) + " is not in the suite, so its figure was dropped");
}

Quality quality_of(const std::vector<Check>& checks) {
    Quality quality;
    for (const Check& check : checks) quality.add(check.quality);
    return quality;
}

int validate(const Arguments& arguments) {
    const bool updates = arguments.has("--update-baseline");
    if (updates && arguments.has("--set")) {
        throw InputError{
            "--update-baseline would record figures that hold only with --set; put the change in the file"};
    }
    const Report report{arguments};
    const Suite suite = arguments.has("--suite") ? load_suite(*arguments.value("--suite")) : shipped_suite();
    if (updates) reserve_baseline(suite);
    const Subject subject{data_folder(arguments), parse_overrides(arguments.values("--set")),
                          arguments.has("--rehearsal")};
    const std::vector<std::string> only = arguments.values("--only");
    std::vector<Check> checks =
        run_checks(suite.groups, subject, only, [](const std::string& name) { progress("checking " + name); });
    if (updates) update_baseline(suite, only, checks);
    judge(suite.baseline_file, suite.margin, checks);
    for (Check& check : vanished_from(suite, only)) checks.push_back(std::move(check));
    if (arguments.has("--require-all")) {
        for (Check& check : checks) check.status = check.status == Status::skipped ? Status::fail : check.status;
    }
    report.write({{"kind", "validate"}, {"result", checks_json(checks, suite.margin)}});
    if (arguments.has("--json")) {
        print_json(checks_json(checks, suite.margin));
    } else {
        print(caveats_text(quality_of(checks)) + checks_text(checks, arguments.has("--verbose")));
    }
    return count_of(checks, Status::fail) > 0 ? 1 : 0;
}

int refit(const Arguments& arguments) {
    const auto data = data_folder(arguments);
    if (!data) throw InputError{"the refit needs the measured data sets; pass --data DIR or set SOCTWIN_DATA"};
    refit_shipped(*data, [](const std::string& step) { progress("fitting " + step); });
    if (arguments.has("--json")) {
        print_json({{"bundle", bundle_root().string()}});
    } else {
        print(fmt::format("Rewrote the fitted values in {}. Check them with 'soctwin validate'.\n",
                          bundle_root().string()));
    }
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
