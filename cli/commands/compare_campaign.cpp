#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calibration/validate/check_group.hpp"
#include "calibration/validate/measures.hpp"
#include "cli/commands/comparison_output.hpp"
#include "cli/commands/comparison_part.hpp"
#include "cli/measurement_options.hpp"
#include "cli/report/trips_json.hpp"
#include "common/text/table.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::cli {
namespace {

/// So many experiments share the page's room for traces. All are in its tables.
constexpr std::size_t most_overlays = 24;

struct ComparedExperiment {
    Experiment experiment;
    std::vector<ComparedRun> runs;
    Comparison median = {};
    Quality quality = {};
    std::size_t repeats = 0;
    bool was_fitted = false;
};

struct ComparedCampaign {
    std::vector<ComparedExperiment> experiments;
    std::vector<std::string> left_out;
    Json overlays = Json::array();
    AlwaysIdle idle;
};

void add_experiment(const Experiment& experiment, const Twin& twin, Admission rules, double overlay_share,
                    ComparedCampaign& campaign) {
    // The repeats of a run are all driven alike, so one without a time does not join them.
    if (experiment.runs_a_workload && twin.options.drive.value_or(Drive::scenario) == Drive::scenario)
        rules.need = Need::results;
    ComparedExperiment compared{experiment, {}};
    const auto visit = [&](Measurement each) {
        try {
            compared.runs.push_back(compare_run(std::move(each), twin, experiment.workload));
        } catch (const InputError& error) {
            // A microbenchmark may be too short to predict anything of, but a run that cannot be compared is a fault.
            if (experiment.runs_a_workload && rules.need == Need::results) throw;
            campaign.left_out.emplace_back(error.what());
            return;
        }
        Comparison& comparison = compared.runs.back().comparison;
        campaign.idle.observe(comparison.idle_settings);
        for (const std::string& warning : comparison.warnings) warn(warning);
        if (overlay_share > 0 && compared.runs.size() == 1 && campaign.overlays.size() < most_overlays) {
            campaign.overlays.push_back({{"name", compared.runs.front().log.name},
                                         {"scores", scores_json(comparison.scores)},
                                         {"traces", comparison_traces(comparison.measured, comparison.simulated,
                                                                      comparison.scores, overlay_share)}});
        }
        comparison.measured = comparison.simulated = {};
        comparison.scores.residuals = {};
    };
    for (std::string& reason : visit_captures(experiment.logs, rules, visit))
        campaign.left_out.push_back(std::move(reason));
    if (compared.runs.empty()) return;
    const std::vector<const ComparedRun*> counted = counted_runs(compared.runs);
    compared.median = median_of(counted);
    compared.repeats = counted.size();
    compared.was_fitted = counted.front()->was_fitted;
    for (const ComparedRun* run : counted) compared.quality.add(run->log.quality);
    campaign.experiments.push_back(std::move(compared));
}

/// The mean of a measure over the experiments that no fit has seen.
std::optional<double> held_out_mean(const ComparedCampaign& campaign, std::string_view key) {
    const auto is_it = [&](const Measure& measure) { return measure.key == key; };
    const Measure& measure = *std::find_if(measures().begin(), measures().end(), is_it);
    std::vector<double> errors;
    for (const ComparedExperiment& each : campaign.experiments) {
        const auto error = measure.of(each.median);
        if (error && !each.was_fitted && each.quality.has_results()) errors.push_back(*error);
    }
    return errors.empty() ? std::nullopt : std::optional{mean_size(errors)};
}

Quality quality_of(const ComparedCampaign& campaign) {
    Quality quality;
    for (const ComparedExperiment& each : campaign.experiments) quality.add(each.quality);
    return quality;
}

Json to_json(const ComparedCampaign& campaign) {
    const auto mean = [&](const char* key) {
        const auto value = held_out_mean(campaign, key);
        return value ? Json(*value) : Json();
    };
    Json json{{"time", {{"mape", mean("time_error")}}},
              {"temperature", {{"rmse_c", mean("temperature_rmse")}}},
              {"caveats", caveats_json(quality_of(campaign))},
              {"experiments", Json::array()},
              {"runs", Json::array()},
              {"left_out", campaign.left_out}};
    for (const ComparedExperiment& each : campaign.experiments) {
        const Experiment& experiment = each.experiment;
        Json& summary = json["experiments"].emplace_back(
            Json{{"name", experiment.name},
                 {"role", experiment.is_check ? "check" : "fit"},
                 {"repeats", each.repeats},
                 {"workload", experiment.workload ? Json(*experiment.workload) : Json()}});
        summary.update(comparison_json(each.median, each.quality, each.was_fitted));
        for (const ComparedRun& run : each.runs) {
            Json& own = json["runs"].emplace_back(Json{{"name", run.log.name}, {"experiment", experiment.name}});
            own.update(comparison_json(run.comparison, run.log.quality, run.was_fitted));
        }
    }
    return json;
}

std::vector<std::string> row_of(const ComparedExperiment& each) {
    const Comparison& median = each.median;
    std::vector<std::string> marks;
    if (each.was_fitted) marks.emplace_back("fitted");
    for (const auto& caveat : each.quality.caveats) marks.emplace_back(name_of(caveat.first));
    if (median.status.outcome != Outcome::completed) marks.emplace_back(name_of(median.status.outcome));
    const std::vector<RailScore>& rails = median.scores.rails;
    const auto worst = std::max_element(rails.begin(), rails.end(), [](const RailScore& a, const RailScore& b) {
        return std::abs(a.energy_error) < std::abs(b.energy_error);
    });
    const auto percent = [](double share) { return fmt::format("{:+.1f} %", 100 * share); };
    return {each.experiment.name,
            std::to_string(each.repeats),
            drive_name(median),
            median.time ? to_text(median.time->measured, 4) : "-",
            median.time ? to_text(median.time->simulated, 4) : "-",
            median.time ? percent(median.time->error()) : "-",
            median.scores.sensors.empty() ? "-" : fmt::format("{:.2f} K", median.scores.mean_rmse().value()),
            worst == rails.end() ? "-" : percent(worst->energy_error),
            join(marks)};
}

std::string summary(const ComparedCampaign& campaign) {
    Table table{"lrlrrrrrl"};
    table.add({"Experiment", "Runs", "Drive", "Measured", "Simulated", "Time", "RMSE", "Energy", ""});
    for (const ComparedExperiment& each : campaign.experiments) table.add(row_of(each));
    std::vector<std::string> means;
    if (const auto time = held_out_mean(campaign, "time_error"))
        means.push_back(fmt::format("{:.1f} % in time", 100 * *time));
    if (const auto rmse = held_out_mean(campaign, "temperature_rmse"))
        means.push_back(fmt::format("{:.2f} K RMS in temperature", *rmse));
    return fmt::format(
        "{}Each row is the median of its runs. Energy is that of the worst rail.\n\n{}\n{}\n",
        caveats_text(quality_of(campaign)), table.text(),
        means.empty() ? "No whole run was kept out of the fit, so nothing here is a prediction."
                      : "On the experiments that no fit has seen, the mean error is " + join(means, " and ") + ".");
}

}  // namespace

int compare_campaign(const std::string& folder, const Twin& twin, const Arguments& arguments, const Report& page) {
    std::vector<Experiment> experiments = experiments_in(folder, arguments.values("--workload"), twin.platform);
    std::stable_partition(experiments.begin(), experiments.end(), [](const auto& each) { return each.is_check; });
    const double overlay_share =
        page.is_wanted() ? 0.7 / static_cast<double>(std::min(experiments.size(), most_overlays)) : 0;
    ComparedCampaign campaign;
    for (const Experiment& experiment : experiments) {
        progress("comparing " + experiment.name);
        add_experiment(experiment, twin, admission(arguments, Need::samples), overlay_share, campaign);
    }
    if (campaign.experiments.empty()) {
        throw InputError{Place{printable(folder)}, "no capture in it can be compared; " + campaign.left_out.front()};
    }
    campaign.idle.refuse();
    for (const std::string& reason : campaign.left_out) warn(reason);
    const Json json = to_json(campaign);
    page.write({{"kind", "campaign"},
                {"name", folder + " and " + twin.platform},
                {"result", json},
                {"trips", trips_json(read_platform(yaml::Value{twin.document}))},
                {"overlays", campaign.overlays}});
    if (arguments.has("--json")) {
        print_json(json);
    } else {
        print(summary(campaign));
    }
    for (const ComparedExperiment& each : campaign.experiments) {
        if (each.median.status.outcome == Outcome::completed) continue;
        throw RunError{"the twin stopped before the end of " + quote(each.experiment.name) + ": " +
                       each.median.status.cause};
    }
    return 0;
}

}  // namespace soctwin::cli
