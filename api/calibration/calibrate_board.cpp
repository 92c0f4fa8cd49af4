#include "api/calibration/calibrate_board.hpp"

#include <fmt/core.h>

#include "api/calibration/output_files.hpp"
#include "calibration/fit/board_review.hpp"
#include "common/files/text_file.hpp"
#include "common/scenario_document.hpp"
#include "common/yaml/comments.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin::api {
namespace {

constexpr std::size_t most_logs = 512;

yaml::Node load_start(const std::string& name) {
    const Place place{printable("--platform " + name)};
    yaml::Node platform = load_platform_document(name, place);
    // The fitted values would be rescaled a second time when the file is read.
    if (const auto resized = read_platform(yaml::Value{platform}).resized; !resized.empty()) {
        throw InputError{place,
                         resized.front() + "; fit a platform whose areas are those of its 'fitted_die' and 'at_area'"};
    }
    return platform;
}

struct Inputs {
    std::vector<BoardLog> logs;
    std::vector<LogRecord> records;
};

Inputs read_logs(const CalibrateBoardRequest& request, Listener& listener) {
    Inputs inputs;
    visit_logs_to_fit(request.logs, "", admission(request.access, Need::samples, listener), [&](Measurement each) {
        if (inputs.logs.size() == most_logs) {
            throw InputError{Place{each.record.name},
                             fmt::format("the limit is {} logs; fit fewer at a time", most_logs)};
        }
        inputs.logs.push_back({each.record.name, std::move(each.trace)});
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
        Comparison comparison = compare(log.trace, log.name, document, driven_by(Drive::power));
        if (!comparison.scores.sensors.empty()) return comparison;
    } catch (const InputError&) {
        // The log cannot be replayed by its power, though its other channels were fitted.
    }
    return std::nullopt;
}

void warn_if_poor(const std::string& log, Kelvin before, Kelvin after, Listener& listener) {
    constexpr Kelvin poor{3};
    constexpr Kelvin rounding{0.2};
    if (after < poor && after < before + rounding) return;
    listener.warn(
        fmt::format("{}: the twin is {:.1f} K RMS off this log, from {:.1f} K. {}", log, after.value(), before.value(),
                    after > before + rounding
                        ? "It is closer to the others, so they disagree: the room or the cooling may have changed"
                        : "Its temperature does not follow from its power as a network's does: the meter may be out "
                          "of step, or a fan or the room may have changed"));
}

std::vector<FittedLog> replay_logs(const Inputs& inputs, const BoardFit& fit, std::size_t kept_traces,
                                   Listener& listener) {
    std::vector<FittedLog> logs;
    std::size_t replayed = 0;
    for (std::size_t i = 0; i < inputs.logs.size(); ++i) {
        const BoardLog& log = inputs.logs[i];
        FittedLog& fitted = logs.emplace_back(
            FittedLog{inputs.records[i], replay_power(log, fit.start), replay_power(log, fit.document)});
        if (fitted.before && fitted.after) {
            warn_if_poor(log.name, fitted.before->scores.mean_rmse(), fitted.after->scores.mean_rmse(), listener);
            if (++replayed <= kept_traces) continue;
        }
        if (fitted.before) fitted.before->drop_traces();
        if (fitted.after) fitted.after->drop_traces();
    }
    return logs;
}

}  // namespace

bool CalibrateBoardRequest::refits_in_place() const {
    std::error_code absent;
    return platform && std::filesystem::equivalent(output, *platform, absent);
}

CalibrateBoardResponse calibrate_board(const CalibrateBoardRequest& request, Listener& listener) {
    const std::filesystem::path& output = request.output;
    // A file that is refitted in place keeps its comments.
    const bool is_in_place = request.refits_in_place();
    const std::string comments =
        is_in_place ? yaml::comments_of(read_text_file(output, yaml::largest_file_bytes), printable(output.string()))
                    : "";
    const auto start = request.platform ? std::optional{load_start(*request.platform)} : std::nullopt;
    const Inputs inputs = read_logs(request, listener);
    if (!is_in_place) check_output(output, FileKind::platform);

    CalibrateBoardResponse response;
    BoardFit& fit = response.fit = fit_board(inputs.logs, start, request.only);
    revert_if_worse(fit, inputs.logs);
    for (const std::string& warning : fit.warnings) listener.warn(warning);

    yaml::Node document = fit.document;
    state_sources(fit, inputs, document);
    repoint_counter_models(document, output);
    save(listener, output, comments + yaml::emit(document));

    response.logs = replay_logs(inputs, fit, request.kept_traces, listener);
    for (const LogRecord& record : inputs.records) response.quality.add(record.quality);
    return response;
}

}  // namespace soctwin::api
