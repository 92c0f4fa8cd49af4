#include "cli/commands/compare_campaign.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "api/calibration/compare_log.hpp"
#include "cli/command_text.hpp"
#include "cli/commands/comparison_part.hpp"
#include "cli/console_listener.hpp"
#include "cli/measurement_options.hpp"
#include "cli/report/trips_json.hpp"
#include "cli/result_output.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/table.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::cli {
namespace {

/// So many experiments share the page's room for traces. All are in its tables.
constexpr std::size_t most_overlays = 24;

std::vector<std::string> row_of(const api::ComparedExperiment& each) {
    const Comparison& median = each.median;
    std::vector<std::string> marks;
    if (each.was_fitted) marks.emplace_back("fitted");
    for (const auto& caveat : each.quality.caveats) marks.emplace_back(name_of(caveat.first));
    if (median.status.outcome != Outcome::completed) marks.emplace_back(name_of(median.status.outcome));
    const std::vector<RailScore>& rails = median.scores.rails;
    const auto worst = std::max_element(rails.begin(), rails.end(), [](const RailScore& a, const RailScore& b) {
        return std::abs(a.energy_error) < std::abs(b.energy_error);
    });
    return {each.experiment.name,
            std::to_string(each.repeats),
            name_of(median.drive),
            median.time ? to_text(median.time->measured, 4) : "-",
            median.time ? to_text(median.time->simulated, 4) : "-",
            median.time ? change_text(median.time->error()) : "-",
            median.scores.sensors.empty() ? "-" : fmt::format("{:.2f} K", median.scores.mean_rmse().value()),
            worst == rails.end() ? "-" : change_text(worst->energy_error),
            join(marks)};
}

}  // namespace

std::string campaign_summary(const api::CompareCampaignResponse& campaign) {
    Table table{"lrlrrrrrl"};
    table.add({"Experiment", "Runs", "Drive", "Measured", "Simulated", "Time", "RMSE", "Energy", ""});
    for (const api::ComparedExperiment& each : campaign.experiments) table.add(row_of(each));
    std::vector<std::string> means;
    if (const auto time = campaign.held_out_time_error) means.push_back(fmt::format("{:.1f} % in time", 100 * *time));
    if (const auto energy = campaign.held_out_energy_error)
        means.push_back(fmt::format("{:.1f} % in a rail's energy", 100 * *energy));
    if (const auto rmse = campaign.held_out_rmse)
        means.push_back(fmt::format("{:.2f} K RMS in temperature", rmse->value()));
    return fmt::format("{}Each row is the median of its runs. Energy is that of the worst rail.\n\n{}\n{}\n",
                       caveats_text(campaign.quality), table.text(),
                       means.empty()
                           ? "No whole run was kept out of the fit, so nothing here is a prediction."
                           : "On the experiments that no fit has seen, the mean error is " + join(means) + ".");
}

api::FirstRunVisitor CampaignPart::visitor() {
    return [this](const ComparedRun& run, std::size_t experiments) {
        if (overlays_.size() == most_overlays) return;
        const double share = overlays_share / static_cast<double>(std::min(experiments, most_overlays));
        const Comparison& comparison = run.comparison;
        overlays_.push_back(
            {{"name", run.log.name},
             {"scores", api::scores_json(comparison.scores)},
             {"traces", comparison_traces(comparison.measured, comparison.simulated, comparison.scores, share)}});
    };
}

Json CampaignPart::json(const std::string& folder, const api::CompareCampaignResponse& campaign) const {
    return {{"kind", "campaign"},
            {"name", folder + " and " + campaign.twin.platform},
            {"result", api::to_json(campaign)},
            {"trips", trips_json(read_platform(yaml::Value{campaign.twin.document}))},
            {"overlays", overlays_}};
}

int run_compare_campaign(const api::CompareCampaignRequest& request, bool as_json, const Report& page) {
    ConsoleListener listener;
    CampaignPart part;
    const api::CompareCampaignResponse campaign =
        api::compare_campaign(request, listener, page.is_wanted() ? part.visitor() : nullptr);
    page.write(part.json(request.folder, campaign));
    print_result(as_json, api::to_json(campaign), campaign_summary(campaign));
    for (const api::ComparedExperiment& each : campaign.experiments) {
        if (each.median.status.outcome == Outcome::completed) continue;
        throw RunError{"the twin stopped before the end of " + quote(each.experiment.name) + ": " +
                       each.median.status.cause};
    }
    return 0;
}

}  // namespace soctwin::cli
