#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "calibration/validate/regression.hpp"
#include "calibration/validate/shipped.hpp"
#include "cli/commands/commands.hpp"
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
                                  {"note", check.note}});
        for (const Prediction& point : check.predictions.points) {
            json["checks"].back()["points_unit"] = check.predictions.unit;
            json["checks"].back()["points"].push_back(
                {{"label", point.label}, {"measured", point.measured}, {"predicted", point.predicted}});
        }
    }
    return json;
}

std::ptrdiff_t count_of(const std::vector<Check>& checks, Status status) {
    return std::count_if(checks.begin(), checks.end(), [&](const Check& check) { return check.status == status; });
}

std::string checks_text(const std::vector<Check>& checks, bool in_full) {
    Table table{"lrrrrl"};
    table.add({"Check", "Error", "Baseline", "Limit", "Recorded", "Status"});
    std::string notes;
    std::string last_note;
    for (const Check& check : checks) {
        table.add({check.name, figure_text(check.error, check.unit), figure_text(check.baseline, check.unit),
                   figure_text(check.limit, check.unit), figure_text(check.recorded, check.unit),
                   std::string{name_of(check.status)}});
        const bool needs_note = check.status == Status::fail || check.status == Status::skipped;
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

int validate(const Arguments& arguments) {
    const bool updates = arguments.has("--update-baseline");
    if (updates && arguments.has("--set")) {
        throw InputError{
            "--update-baseline would record figures that hold only with --set; put the change in the file"};
    }
    const Report report{arguments};
    const Suite suite = arguments.has("--suite") ? load_suite(*arguments.value("--suite")) : shipped_suite();
    const Subject subject{data_folder(arguments), arguments.values("--set")};
    std::vector<Check> checks = run_checks(suite.groups, subject, arguments.values("--only"),
                                           [](const std::string& name) { progress("checking " + name); });
    read_recorded(suite.recorded, checks);
    if (updates) {
        // A figure over its limit still fails.
        write_recorded(suite.recorded, checks);
        read_recorded(suite.recorded, checks);
    }
    judge(checks, suite.margin);
    if (arguments.has("--require-all")) {
        for (Check& check : checks) check.status = check.status == Status::skipped ? Status::fail : check.status;
    }
    report.write({{"kind", "validate"}, {"result", checks_json(checks, suite.margin)}});
    if (arguments.has("--json")) {
        print_json(checks_json(checks, suite.margin));
    } else {
        print(checks_text(checks, arguments.has("--verbose")));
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
            "soctwin validate --only published\nsoctwin validate --suite my-board.yaml --require-all",
            {data_option(),
             {"--suite", Kind::value, "FILE", "Your own captures, platform and limits, in place of the shipped checks"},
             {"--only", Kind::values, "PREFIX", "Run only the checks whose name starts so"},
             {"--set", Kind::values, "platform.KEY=VALUE", "Try a change to the platforms"},
             {"--require-all", Kind::flag, "", "Fail a check that is skipped for lack of data"},
             {"--update-baseline", Kind::flag, "", "Accept the new figures as the recorded ones"},
             {"-v,--verbose", Kind::flag, "", "Print each check's protocol and details"},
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
