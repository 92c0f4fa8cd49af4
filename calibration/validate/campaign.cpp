#include "calibration/validate/campaign.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "calibration/compare/drives.hpp"
#include "calibration/fit/workload_runs.hpp"
#include "common/quantile.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture.hpp"
#include "common/yaml/emit.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;

/// "syrk-r2" gives "syrk". A name that is no repeat's gives nothing.
std::optional<std::string> repeated_name(const std::string& name) {
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    if (digits == name.size() || digits < 3 || name.compare(digits - 2, 2, "-r") != 0) return std::nullopt;
    return name.substr(0, digits - 2);
}

/// Equal for captures that repeat one another: a campaign's by their name, and single runs by their scenario.
std::string repeat_key(const std::string& name, TraceHeader header) {
    const bool is_single_run = !header.scenario.empty() && header.attributes.count("fingerprint") == 0;
    return join({is_single_run ? "" : repeated_name(name).value_or(name), header.scenario, header.attributes["role"],
                 header.attributes["board"]},
                "\n");
}

std::set<std::string> recorded_kernels(const Trace& trace, const std::string& name, const std::string& platform) {
    return kernels_of(*recorded_scenario(trace, name, twin_overrides(platform, {})).find("workload"));
}

void assign_workloads(const fs::path& folder, const std::vector<std::string>& workloads, const std::string& platform,
                      std::vector<Experiment>& experiments) {
    std::map<std::set<std::string>, std::string> by_kernels;
    for (const std::string& workload : workloads) {
        const auto [entry, is_new] = by_kernels.emplace(kernels_of(load_workload_document(workload)), workload);
        if (!is_new) {
            throw InputError{Place{printable(workload)},
                             fmt::format("it has the same kernels as {}; give one of them", quote(entry->second))};
        }
    }
    std::set<std::string> unused{workloads.begin(), workloads.end()};
    for (Experiment& experiment : experiments) {
        if (!experiment.runs_a_workload) continue;
        const fs::path& capture = experiment.logs.front();
        const auto found = by_kernels.find(recorded_kernels({read_capture_header(capture), {}, {}}, capture, platform));
        if (found == by_kernels.end()) continue;
        experiment.workload = found->second;
        unused.erase(found->second);
    }
    if (unused.empty()) return;
    throw InputError{Place{printable(*unused.begin())},
                     fmt::format("no capture in {} ran this workload's kernels; leave it out", quote(folder.string()))};
}

/// For each channel that any run scores, the median of each of `fields`.
template <typename Score, typename... Fields>
std::vector<Score> median_scores(const std::vector<const ComparedRun*>& runs, std::vector<Score> Scores::*list,
                                 Fields Score::*... fields) {
    std::map<std::string, std::vector<Score>> by_name;
    for (const ComparedRun* run : runs) {
        for (const Score& score : run->comparison.scores.*list) by_name[score.name].push_back(score);
    }
    std::vector<Score> medians;
    for (const auto& entry : by_name) {
        Score& result = medians.emplace_back(entry.second.front());
        const auto take_median = [&](auto field) {
            std::vector<std::decay_t<decltype(result.*field)>> values;
            for (const Score& score : entry.second) values.push_back(score.*field);
            result.*field = median(values);
        };
        (take_median(fields), ...);
    }
    return medians;
}

}  // namespace

Overrides twin_overrides(const std::optional<std::string>& platform, const std::optional<std::string>& workload) {
    Overrides overrides;
    if (platform) overrides.add(text_override("platform", *platform, "--platform " + *platform));
    if (workload) overrides.add(text_override("workload", *workload, "--workload " + *workload));
    return overrides;
}

std::set<std::string> kernels_of(const yaml::Node& workload) {
    std::set<std::string> kernels;
    const yaml::Node* launches = workload.find("launches");
    if (launches == nullptr) return kernels;
    for (const yaml::Node& launch : launches->children) {
        if (const yaml::Node* kernel = launch.find("kernel")) kernels.insert(kernel->text);
    }
    return kernels;
}

std::vector<Experiment> experiments_in(const fs::path& folder, const std::vector<std::string>& workloads,
                                       const std::string& platform) {
    std::vector<Experiment> experiments;
    std::map<std::string, std::size_t> by_key;
    std::set<std::string> names;
    for (const fs::path& capture : captures_in(folder)) {
        Trace described{read_capture_header(capture), {}, {}};
        const std::string name = capture.filename().string();
        const auto [entry, is_new] = by_key.emplace(repeat_key(name, described.header), experiments.size());
        if (is_new) {
            const std::string shared = repeated_name(name).value_or(name);
            const bool is_check = described.header.attributes["role"] == "check";
            experiments.push_back(
                {names.insert(shared).second ? shared : name, {}, {}, true, is_check, has_scenario(described)});
        }
        experiments[entry->second].logs.push_back(capture);
    }
    if (experiments.empty()) {
        throw InputError{Place{printable(folder.string())},
                         "this folder holds no capture; give a log file, a capture or a campaign's folder"};
    }
    for (const fs::path& capture : headless_captures_in(folder)) {
        const std::string name = repeated_name(capture.filename()).value_or(capture.filename());
        const auto is_it = [&](const Experiment& experiment) { return experiment.name == name; };
        const auto found = std::find_if(experiments.begin(), experiments.end(), is_it);
        (found != experiments.end() ? *found : experiments.emplace_back(Experiment{name, {}, {}, true}))
            .logs.push_back(capture);
    }
    if (!workloads.empty()) assign_workloads(folder, workloads, platform, experiments);
    return experiments;
}

bool was_fitted(const Twin& twin, const std::optional<std::string>& workload, const LogRecord& log) {
    return was_fitted_to(twin.document, log) || (workload && was_fitted_to(load_workload_document(*workload), log));
}

ComparedRun compare_run(Measurement measurement, const Twin& twin, const std::optional<std::string>& workload) {
    Trace& trace = measurement.trace;
    const LogRecord& log = measurement.record;
    if (workload) {
        if (!has_scenario(trace)) throw InputError{Place{log.name}, "this log is of no workload, so give it none"};
        if (const auto ran = recorded_kernels(trace, log.name, twin.platform);
            ran != kernels_of(load_workload_document(*workload))) {
            throw InputError{
                Place{printable(*workload)},
                fmt::format("{} did not run this workload's kernels, but {}; give a workload of those, or none",
                            log.name, ran.empty() ? "a task graph" : printable(join({ran.begin(), ran.end()})))};
        }
        trace.header.scenario = yaml::emit(recorded_scenario(trace, log.name, twin_overrides(twin.platform, workload)));
    }
    return {log, was_fitted(twin, workload, log), compare(trace, log.name, twin.document, twin.options)};
}

std::vector<const ComparedRun*> counted_runs(const std::vector<ComparedRun>& runs) {
    const bool are_all_fitted = std::all_of(runs.begin(), runs.end(), [](const auto& run) { return run.was_fitted; });
    std::vector<const ComparedRun*> counted;
    for (const ComparedRun& run : runs) {
        if (are_all_fitted || !run.was_fitted) counted.push_back(&run);
    }
    return counted;
}

Comparison median_of(const std::vector<const ComparedRun*>& runs) {
    Comparison result;
    result.drive = runs.front()->comparison.drive;
    result.status = runs.front()->comparison.status;
    std::vector<Celsius> ambients;
    std::vector<Seconds> measured;
    std::vector<Seconds> simulated;
    for (const ComparedRun* run : runs) {
        const Comparison& each = run->comparison;
        if (each.status.outcome != Outcome::completed) result.status = each.status;
        ambients.push_back(each.ambient);
        if (!each.time) continue;
        measured.push_back(each.time->measured);
        simulated.push_back(each.time->simulated);
    }
    result.ambient = median(ambients);
    if (!measured.empty()) result.time = TimeScore{median(measured), median(simulated)};
    result.scores.sensors = median_scores(runs, &Scores::sensors, &SensorScore::measured_mean,
                                          &SensorScore::simulated_mean, &SensorScore::rmse, &SensorScore::worst);
    result.scores.rails = median_scores(runs, &Scores::rails, &RailScore::measured_mean, &RailScore::simulated_mean,
                                        &RailScore::mape, &RailScore::energy_error);
    result.scores.clocks = median_scores(runs, &Scores::clocks, &ClockScore::measured_mean, &ClockScore::simulated_mean,
                                         &ClockScore::mape);
    return result;
}

}  // namespace soctwin
