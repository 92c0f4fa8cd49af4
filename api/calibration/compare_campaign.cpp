#include "api/calibration/compare_campaign.hpp"

#include <algorithm>

#include "calibration/fit/distance.hpp"
#include "common/text/strings.hpp"
#include "sim/scenario/idle_settings.hpp"

namespace soctwin::api {
namespace {

/// Returns the runs without their traces, and adds to `left_out` why any capture gave none.
std::vector<ComparedRun> compare_repeats(const Experiment& experiment, const Twin& twin, Admission rules,
                                         const std::function<void(const ComparedRun&)>& visit_first_run,
                                         std::vector<std::string>& left_out) {
    // The repeats of a run are all driven alike, so one without a time does not join them.
    if (experiment.runs_a_workload && twin.options.drive.value_or(Drive::scenario) == Drive::scenario)
        rules.need = Need::results;
    std::vector<ComparedRun> runs;
    const auto visit = [&](Measurement each) {
        try {
            runs.push_back(compare_run(std::move(each), twin, experiment.workload));
        } catch (const InputError& error) {
            // A microbenchmark may be too short to predict anything of, but a run that cannot be compared is a fault.
            if (experiment.runs_a_workload && rules.need == Need::results) throw;
            left_out.emplace_back(error.what());
            return;
        }
        for (const std::string& warning : runs.back().comparison.warnings) rules.warn(warning);
        if (runs.size() == 1) visit_first_run(runs.front());
        runs.back().comparison.drop_traces();
    };
    for (std::string& reason : visit_captures(experiment.logs, rules, visit)) left_out.push_back(std::move(reason));
    return runs;
}

ComparedExperiment summarise(const Experiment& experiment, std::vector<ComparedRun> runs) {
    ComparedExperiment compared;
    compared.experiment = experiment;
    compared.runs = std::move(runs);
    const std::vector<const ComparedRun*> counted = counted_runs(compared.runs);
    compared.median = median_of(counted);
    compared.repeats = counted.size();
    compared.was_fitted = counted.front()->was_fitted;
    for (const ComparedRun* run : counted) compared.quality.add(run->log.quality);
    return compared;
}

void refuse_settings_idle_in_all(const std::vector<ComparedExperiment>& experiments) {
    AlwaysIdle idle;
    for (const ComparedExperiment& each : experiments) {
        for (const ComparedRun& run : each.runs) idle.observe(run.comparison.idle_settings);
    }
    idle.refuse();
}

void add_held_out_means(CompareCampaignResponse& response) {
    std::vector<double> time_errors;
    std::vector<double> rmses_k;
    std::vector<double> energy_errors;
    for (const ComparedExperiment& each : response.experiments) {
        if (each.was_fitted || !each.quality.has_results()) continue;
        for (const RailScore& rail : each.median.scores.rails) energy_errors.push_back(rail.energy_error);
        if (each.median.time) time_errors.push_back(each.median.time->error());
        if (!each.median.scores.sensors.empty()) rmses_k.push_back(each.median.scores.mean_rmse().value());
    }
    if (!time_errors.empty()) response.held_out_time_error = Distance{time_errors}.mean();
    if (!energy_errors.empty()) response.held_out_energy_error = Distance{energy_errors}.mean();
    if (!rmses_k.empty()) response.held_out_rmse = Kelvin{Distance{rmses_k}.mean()};
}

}  // namespace

CompareCampaignResponse compare_campaign(const CompareCampaignRequest& request, Listener& listener,
                                         const FirstRunVisitor& visit_first_run) {
    CompareCampaignResponse response;
    const Twin& twin = response.twin = load_twin(request.twin);
    std::vector<Experiment> experiments = experiments_in(request.folder, request.workloads, twin.platform);
    const auto others =
        std::stable_partition(experiments.begin(), experiments.end(), [](const auto& each) { return each.is_check; });
    if (request.only_checks) experiments.erase(others, experiments.end());
    const Admission rules = admission(request.access, Need::samples, listener);
    const auto visit = [&](const ComparedRun& run) {
        if (visit_first_run) visit_first_run(run, experiments.size());
    };
    for (const Experiment& experiment : experiments) {
        listener.begin_step("comparing " + experiment.name);
        std::vector<ComparedRun> runs = compare_repeats(experiment, twin, rules, visit, response.left_out);
        if (runs.empty()) continue;
        response.experiments.push_back(summarise(experiment, std::move(runs)));
        response.quality.add(response.experiments.back().quality);
    }
    if (response.experiments.empty()) {
        throw InputError{Place{printable(request.folder.string())},
                         "no capture in it can be compared; " + response.left_out.front()};
    }
    refuse_settings_idle_in_all(response.experiments);
    for (const std::string& reason : response.left_out) listener.warn(reason);
    add_held_out_means(response);
    return response;
}

}  // namespace soctwin::api
