#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "calibration/compare/compare.hpp"
#include "calibration/fit/board_review.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/comparison_part.hpp"
#include "cli/measurement_options.hpp"
#include "cli/report/report.hpp"
#include "common/files/text_file.hpp"
#include "common/scenario_document.hpp"
#include "common/text/table.hpp"
#include "common/yaml/comments.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin::cli {
namespace {

constexpr std::size_t most_logs = 512;
constexpr std::size_t most_overlays = 6;

struct Inputs {
    std::vector<BoardLog> logs;
    std::vector<LogRecord> records;
    /// The caveats of all of them.
    Quality quality;
};

Inputs read_logs(const Arguments& arguments) {
    Inputs inputs;
    visit_logs_to_fit(arguments.values("LOG"), "", admission(arguments, Need::samples), [&](Measurement each) {
        if (inputs.logs.size() == most_logs) {
            throw InputError{Place{each.record.name},
                             fmt::format("the limit is {} logs; fit fewer at a time", most_logs)};
        }
        inputs.logs.push_back({each.record.name, std::move(each.trace)});
        inputs.quality.add(each.record.quality);
        inputs.records.push_back(std::move(each.record));
    });
    return inputs;
}

/// Lists the logs in the fitted file, and keeps a rehearsal's values from passing for fitted ones.
void state_sources(const BoardFit& fit, const Inputs& inputs, yaml::Node& document) {
    record_fitted_logs(inputs.records, document);
    const yaml::Provenance provenance = provenance_of_fit(inputs.records, "");
    if (provenance.origin == yaml::Origin::fitted) return;
    for (const FittedValue& value : fit.values) {
        if (value.is_determined)
            yaml::set_path(document, value.key, yaml::Node::scalar(value.value_text(), provenance));
    }
    yaml::set_path(document, "validation.level", yaml::Node::scalar("none"));
    yaml::set_path(document, "validation.note", yaml::Node::scalar("Made in " + provenance.source));
}

/// A path in a file is relative to that file, and the fitted file lies elsewhere.
void repoint_counter_models(yaml::Node& document, const std::filesystem::path& output) {
    for (yaml::Node& device : document.find("devices")->children) {
        yaml::Node* power = device.find("power");
        yaml::Node* model = power != nullptr ? power->find("counter_model") : nullptr;
        if (model == nullptr || !std::filesystem::exists(yaml::Value{*model}.file())) continue;
        model->text =
            std::filesystem::proximate(yaml::Value{*model}.file(), std::filesystem::absolute(output).parent_path())
                .string();
    }
}

/// Absent for a log that has no power or no temperatures.
std::optional<Comparison> replay_power(const BoardLog& log, const yaml::Node& document) {
    try {
        Comparison comparison = compare(log.trace, log.name, document, {Drive::power, {}, {}, {}});
        if (!comparison.scores.sensors.empty()) return comparison;
    } catch (const InputError&) {
        // It still counted for what it has.
    }
    return std::nullopt;
}

void warn_if_poor(const std::string& log, Kelvin before, Kelvin after) {
    constexpr Kelvin poor{3};
    constexpr Kelvin rounding{0.2};
    if (after < poor && after < before + rounding) return;
    warn(fmt::format("{}: the twin is {:.1f} K RMS off this log, from {:.1f} K. {}", log, after.value(), before.value(),
                     after > before + rounding
                         ? "It is closer to the others, so they disagree: the room or the cooling may have changed"
                         : "Its temperature does not follow from its power as a network's does: the meter may be out "
                           "of step, or a fan or the room may have changed"));
}

Json rmse_json(const std::optional<Comparison>& comparison) {
    return comparison ? Json(comparison->scores.mean_rmse().value()) : Json();
}

Json parameter_json(const FittedValue& value, const yaml::Node& start) {
    Json json{{"name", value.key},
              {"value", value.value},
              {"error", value.error},
              {"text", value.value_text()},
              {"error_text", value.error_text()}};
    if (const yaml::Node* before = yaml::find_path(start, value.key); before != nullptr && !before->text.empty()) {
        const bool is_share = value.dimension == Dimension::number;
        json["before"] = parse_quantity(before->text, is_share ? Dimension::fraction : value.dimension);
        json["before_text"] = before->text;
    }
    return json;
}

/// The hottest sensor of a log, before and after the fit.
Json overlay_json(const std::string& name, const Comparison& before, Comparison after) {
    constexpr double share = 0.7 / most_overlays;
    std::vector<SensorScore>& sensors = after.scores.sensors;
    const auto is_cooler = [](const SensorScore& a, const SensorScore& b) { return a.measured_mean < b.measured_mean; };
    const std::string hottest = std::max_element(sensors.begin(), sensors.end(), is_cooler)->name;
    std::vector<Channel>& residuals = after.scores.residuals;
    const auto is_other = [&](const Channel& channel) {
        return channel.kind != ChannelKind::temperature || channel.name != hottest;
    };
    residuals.erase(std::remove_if(residuals.begin(), residuals.end(), is_other), residuals.end());
    Json traces = comparison_traces(after.measured, after.simulated, after.scores, share);
    traces["before"] = comparison_traces(before.measured, before.simulated, after.scores, share)["simulated"];
    return {{"name", name}, {"traces", traces}};
}

void report(const BoardFit& fit, const Inputs& inputs, bool as_json, const Report& page) {
    Json json{{"logs", Json::array()}, {"parameters", Json::array()}, {"undetermined", Json::array()}};
    json["caveats"] = caveats_json(inputs.quality);
    Table fitted{"lrl"};
    Table open{"ll"};
    Table errors{"lr"};
    for (const FittedValue& value : fit.values) {
        if (value.is_determined) {
            json["parameters"].push_back(parameter_json(value, fit.start));
            fitted.add({value.key, value.value_text(), "± " + value.error_text()});
        } else {
            json["undetermined"].push_back(
                {{"name", value.key}, {"experiment", value.experiment}, {"reason", value.reason}});
            const bool has_both = !value.reason.empty() && !value.experiment.empty();
            open.add({value.key, value.reason + (has_both ? "; " : "") + value.experiment});
        }
    }
    Json overlays = Json::array();
    for (std::size_t i = 0; i < inputs.logs.size(); ++i) {
        const BoardLog& log = inputs.logs[i];
        const std::optional<Comparison> before = replay_power(log, fit.start);
        const std::optional<Comparison> after = replay_power(log, fit.document);
        json["logs"].push_back({{"log", log.name},
                                {"sha256", inputs.records[i].sha256},
                                {"caveats", caveats_json(inputs.records[i].quality)},
                                {"rmse_c", rmse_json(after)},
                                {"before_rmse_c", rmse_json(before)}});
        if (!before || !after) continue;
        warn_if_poor(log.name, before->scores.mean_rmse(), after->scores.mean_rmse());
        errors.add({log.name, fmt::format("{:.2f} K RMS, from {:.2f}", after->scores.mean_rmse().value(),
                                          before->scores.mean_rmse().value())});
        if (page.is_wanted() && overlays.size() < most_overlays)
            overlays.push_back(overlay_json(log.name, *before, *after));
    }
    page.write({{"kind", "board"}, {"result", json}, {"overlays", overlays}});
    if (as_json) {
        print_json(json);
        return;
    }
    const auto section = [](std::string_view title, const Table& table) {
        const std::string text = table.text("  ");
        return text.empty() ? "" : fmt::format("{}\n{}\n", title, text);
    };
    print(caveats_text(inputs.quality) + section("Fitted, with standard errors", fitted) +
          section("Not determined, and left as they were", open) +
          section("Temperature from power, on the logs that were fitted", errors) +
          "Check the twin on a log that it has not seen, with 'soctwin compare'.\n");
}

bool is_refit(const std::string& destination, const Arguments& arguments) {
    std::error_code absent;
    return std::filesystem::equivalent(destination, arguments.value("--platform").value_or(""), absent);
}

/// The output may be the platform that the fit starts from, since it holds all of that one's values. Returns the
/// comments of such a file, which would otherwise be lost.
std::string reserve_platform(const std::string& destination, const Arguments& arguments) {
    const bool refits = is_refit(destination, arguments);
    reserve_output_name(destination, FileKind::platform, refits ? InPlace::yes : InPlace::no);
    if (!refits) return "";
    return yaml::comments_of(read_text_file(destination, yaml::largest_file_bytes), printable(destination));
}

int run(const Arguments& arguments) {
    const std::string destination = *arguments.value("--output");
    const std::string comments = reserve_platform(destination, arguments);
    const Report page{arguments};
    std::optional<yaml::Node> platform;
    if (const auto name = arguments.value("--platform")) {
        platform = load_platform_document(*name, Place{printable("--platform " + *name)});
        // The fitted values would be rescaled a second time when the file is read.
        if (const auto resized = read_platform(yaml::Value{*platform}).resized; !resized.empty()) {
            throw InputError{
                Place{printable("--platform " + *name)},
                resized.front() + "; fit a platform whose areas are those of its 'fitted_die' and 'at_area'"};
        }
    }
    const Inputs inputs = read_logs(arguments);
    if (!is_refit(destination, arguments)) check_content(destination, FileKind::platform);
    BoardFit fit = fit_board(inputs.logs, platform, arguments.values("--only"));
    revert_if_worse(fit, inputs.logs);
    for (const std::string& warning : fit.warnings) warn(warning);
    yaml::Node document = fit.document;
    state_sources(fit, inputs, document);
    repoint_counter_models(document, destination);
    save_output(destination, comments + yaml::emit(document));
    report(fit, inputs, arguments.has("--json"), page);
    return 0;
}

}  // namespace

Command calibrate_board_command() {
    using Kind = Option::Kind;
    return {
        "board",
        "Fit a board's thermal network, power, trips and memory to its logs",
        "soctwin calibrate board run1.csv run2.csv --platform odroid-xu3 -o my-board.yaml\n"
        "soctwin calibrate board heat-up.csv -o my-board.yaml",
        {{"LOG", Kind::values, "", "Text logs, captures, a campaign's folder or HDF5 traces, all of one board", true},
         {"--platform", Kind::value, "P",
          "The platform to start from; without it, one is built from the logs' channels"},
         {"-o,--output", Kind::value, "FILE", "The platform file to write", true},
         {"--only", Kind::values, "KEY", "Change only the values at or below this key, such as thermal.links"},
         rehearsal_option(),
         format_option(),
         report_option(),
         json_option()},
        run};
}

}  // namespace soctwin::cli
