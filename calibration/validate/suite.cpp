#include "calibration/validate/suite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "calibration/logs/timed_runs.hpp"
#include "calibration/validate/campaign.hpp"
#include "calibration/validate/measures.hpp"
#include "calibration/validate/table_check.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/description/readers.hpp"
#include "sim/scenario/idle_settings.hpp"

namespace soctwin {
namespace {

using yaml::Fields;
using yaml::Value;

struct Limit {
    const Measure* measure;
    /// Absent if the figure is only reported.
    std::optional<double> most;

    bool is_on(std::string_view key) const { return measure->key == key; }
};

/// One entry of a suite's `checks`.
struct Entry {
    Experiment experiment;
    LogOptions log_options;
    std::string platform;
    CompareOptions compare_options;
    std::vector<Limit> limits;
};

/// The baseline for a temperature: a thermometer that stays at its first reading.
std::optional<double> constant_reading_rmse(const Trace& log) {
    Trace still = log;
    for (Channel& channel : still.channels) channel.value.assign(channel.value.size(), double{channel.value.front()});
    const Scores scores = score(log, still);
    return scores.sensors.empty() ? std::nullopt : std::optional{scores.mean_rmse().value()};
}

struct HeldOutRuns {
    std::vector<ComparedRun> runs;
    /// For each log that is not among them, the reason.
    std::vector<std::string> left_out;
};

/// Compares the logs that no fit has seen. Throws a RunError if there is none, which fails this entry's checks and lets
/// the others run.
HeldOutRuns compare_held_out(const Entry& entry, const Subject& subject) {
    const Experiment& experiment = entry.experiment;
    const yaml::Node platform = subject.document(entry.platform);
    refuse_idle_platform_settings(platform);
    const Twin twin{entry.platform, platform, entry.compare_options};
    // A run that was cut short passes a limit too easily, so it counts only where just its samples are asked for.
    const Need need =
        entry.compare_options.drive.value_or(Drive::scenario) == Drive::scenario ? Need::results : Need::samples;
    HeldOutRuns held_out;
    const auto visit = [&](Measurement each) {
        if (was_fitted(twin, experiment.workload, each.record)) {
            held_out.left_out.push_back(each.record.name + " was used in the fit, so it is no check");
            return;
        }
        Comparison& comparison =
            held_out.runs.emplace_back(compare_run(std::move(each), twin, experiment.workload)).comparison;
        if (comparison.status.outcome != Outcome::completed) throw RunError{comparison.status.cause};
        comparison.simulated = {};
        comparison.scores.residuals = {};
    };
    if (experiment.is_in_campaign) {
        for (std::string& reason : visit_captures(experiment.logs, {need, subject.is_rehearsal}, visit))
            held_out.left_out.push_back(std::move(reason));
    } else {
        const std::filesystem::path& path = experiment.logs.front();
        const std::string name = printable(path.string());
        if (!std::filesystem::exists(path)) throw RunError{"the log " + name + " is not there"};
        Log log = open_log(path, entry.log_options);
        if (const auto objection = quality_of(log.trace).objection(need, subject.is_rehearsal))
            throw RunError{name + ": " + *objection};
        visit({record_of(name, log), std::move(log.trace)});
    }
    if (held_out.runs.empty()) throw RunError{join(held_out.left_out, "; ")};
    return held_out;
}

Figure figure_of(const Limit& limit, const HeldOutRuns& held_out, const Comparison& median) {
    const Measure& measure = *limit.measure;
    const std::optional<double> error = measure.of(median);
    if (!error) {
        throw InputError{Place{held_out.runs.front().log.name},
                         fmt::format("with drive '{}' this log gives no {}; remove that limit or choose another drive",
                                     name_of(median.drive), measure.key)};
    }
    Figure figure{*error};
    figure.signed_errors = measure.signed_errors(median);
    std::vector<std::string> notes = held_out.left_out;
    if (held_out.runs.size() > 1)
        notes.insert(notes.begin(), fmt::format("the median of {} runs", held_out.runs.size()));
    figure.note = join(notes, "; ");
    std::vector<double> baselines;
    for (const ComparedRun& run : held_out.runs) {
        figure.quality.add(run.log.quality);
        if (const auto own = measure.of(run.comparison))
            figure.runs.push_back({run.log.name, *own, run.comparison.time});
        if (!limit.is_on("temperature_rmse")) continue;
        if (const auto still = constant_reading_rmse(run.comparison.measured)) baselines.push_back(*still);
    }
    if (!baselines.empty()) figure.baseline = mean_size(baselines);
    return figure;
}

CheckGroup group_of(const std::string& name, const Entry& entry) {
    CheckGroup group;
    for (const Limit& limit : entry.limits) {
        const Measure& measure = *limit.measure;
        group.checks.push_back({name + "/" + measure.key, measure.meaning, measure.unit, limit.most,
                                limit.is_on("temperature_rmse") ? "each sensor stays at its first reading" : ""});
    }
    group.compute = [entry](const Subject& subject) {
        const HeldOutRuns held_out = compare_held_out(entry, subject);
        const Comparison median = median_of(counted_runs(held_out.runs));
        std::vector<Figure> figures;
        for (const Limit& limit : entry.limits) figures.push_back(figure_of(limit, held_out, median));
        return figures;
    };
    return group;
}

/// The experiments that a campaign keeps back as checks. A folder without any offers all that no fit has seen.
std::vector<Experiment> checks_among(std::vector<Experiment> experiments, const std::string& platform) {
    const auto is_check = [](const Experiment& experiment) { return experiment.is_check; };
    const bool has_checks = std::any_of(experiments.begin(), experiments.end(), is_check);
    const Twin twin{platform, load_platform_document(platform), {}};
    const auto is_no_check = [&](const Experiment& experiment) {
        const auto is_unusable = [&](const std::filesystem::path& capture) {
            return !is_capture(capture) || was_fitted(twin, experiment.workload, record_of("", open_log(capture)));
        };
        return has_checks ? !experiment.is_check
                          : std::all_of(experiment.logs.begin(), experiment.logs.end(), is_unusable);
    };
    experiments.erase(std::remove_if(experiments.begin(), experiments.end(), is_no_check), experiments.end());
    return experiments;
}

/// One group for each experiment, and a failing one for the limits that no experiment is held to.
void add_campaign(const std::string& name, const Entry& whole, const std::vector<std::string>& workloads,
                  std::vector<CheckGroup>& groups) {
    const std::filesystem::path& folder = whole.experiment.logs.front();
    Entry unchecked = whole;
    const auto remove = [](std::vector<Limit>& limits, const auto& is_it) {
        limits.erase(std::remove_if(limits.begin(), limits.end(), is_it), limits.end());
    };
    for (Experiment& experiment : checks_among(experiments_in(folder, workloads, whole.platform), whole.platform)) {
        const auto applies = [&](const Limit& limit) {
            return experiment.runs_a_workload || !limit.is_on("time_error");
        };
        Entry entry = whole;
        remove(entry.limits, std::not_fn(applies));
        remove(unchecked.limits, applies);
        entry.experiment = std::move(experiment);
        if (!entry.limits.empty()) groups.push_back(group_of(name + "/" + entry.experiment.name, entry));
    }
    if (unchecked.limits.empty()) return;
    groups.emplace_back(group_of(name, unchecked)).compute = [folder](const Subject&) -> std::vector<Figure> {
        throw RunError{printable(folder.string()) + " holds no capture that gives this and was not used in the fit"};
    };
}

std::string located(const BundleFolder& bundle, const Value& name) {
    return locate(bundle, name.text(), name.place()).string();
}

std::vector<Limit> read_limits(const Value& written) {
    std::vector<std::string> keys;
    for (const Measure& measure : measures()) keys.emplace_back(measure.key);
    std::vector<Limit> limits;
    for (const Value& value : written.entries()) {
        Limit& limit = limits.emplace_back(Limit{&measures().at(value.key_among(keys, "limit")), {}});
        if (value.text() == "none") continue;
        limit.most = limit.measure->unit == Check::Unit::kelvin ? value.quantity<Kelvin>(yaml::positive).value()
                                                                : value.fraction();
    }
    if (limits.empty()) written.fail("there is no limit; give at least one of " + join(keys));
    return limits;
}

void add_groups(const Value& value, const Fields& suite, std::vector<CheckGroup>& groups) {
    const Fields fields =
        value.fields({"log", "format", "platform", "workload", "only_workload", "drive", "ambient", "limits"});
    Entry entry;
    entry.experiment.logs = {fields.required("log").file()};
    const auto own_platform = fields.optional("platform");
    entry.platform = located(platform_folder, own_platform ? *own_platform : suite.required("platform"));
    if (const auto format = fields.optional("format")) {
        entry.log_options.format = std::filesystem::exists(format->file()) ? format->file().string() : format->text();
    }
    if (const auto drive = fields.optional("drive"))
        entry.compare_options.drive = static_cast<Drive>(drive->one_of(drive_names(), "drive"));
    if (const auto ambient = fields.optional("ambient"))
        entry.compare_options.ambient = ambient->quantity<Celsius>(plausible_temperature);
    entry.limits = read_limits(fields.required("limits"));
    std::vector<std::string> workloads;
    if (const auto written = fields.optional("workload")) {
        for (const Value& workload : written->one_or_more()) workloads.push_back(located(workload_folder, workload));
    }
    const std::filesystem::path& path = entry.experiment.logs.front();
    const auto only_workload = fields.optional("only_workload");
    const bool is_table = !fields.optional("format") && !fields.optional("drive") &&
                          looks_like_table_of_runs(path, /*needs_settings=*/!only_workload);
    if (only_workload && !is_table && std::filesystem::exists(path))
        only_workload->fail("it picks rows from a table of runs, and the log is none; remove it");
    if (is_campaign(path)) return add_campaign(value.key_as_name(), entry, workloads, groups);
    if (workloads.size() > 1 && std::filesystem::exists(path))
        fields.required("workload").fail("one log ran one workload; a list is for a campaign's folder");
    if (!workloads.empty()) entry.experiment.workload = workloads.front();
    CheckGroup& group = groups.emplace_back(group_of(value.key_as_name(), entry));
    if (!is_table) return;
    if (workloads.empty() && only_workload)
        only_workload->fail(
            "it picks rows from a table of runs, whose check needs a 'workload'; add one, or remove this");
    if (workloads.empty()) fields.required("log").fail("this is a table of runs, so the check needs a 'workload'");
    TableCheck check{path, entry.platform, workloads.front(), entry.compare_options.ambient};
    if (only_workload) check.only_workload = only_workload->text();
    for (const Limit& limit : entry.limits) check.keys.emplace_back(limit.measure->key);
    group.compute = [check](const Subject& subject) { return table_figures(check, subject); };
}

}  // namespace

Suite load_suite(const std::filesystem::path& path) {
    const yaml::Node tree = yaml::load(path);
    const Fields fields = Value{tree}.fields({"platform", "margin", "baseline", "checks"});
    Suite suite{{}, std::filesystem::path{path}.replace_extension(".baseline.yaml")};
    fields.read_fraction("margin", suite.margin);
    if (const auto baseline = fields.optional("baseline")) suite.baseline_file = baseline->file();
    const Value checks = fields.required("checks");
    for (const Value& entry : checks.entries()) add_groups(entry, fields, suite.groups);
    if (suite.groups.empty())
        checks.fail("there is no check; add one like heat: {log: heat.csv, limits: {temperature_rmse: 1 K}}");
    return suite;
}

}  // namespace soctwin
