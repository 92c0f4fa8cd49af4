#include "cli/commands/optimize_summary.hpp"

#include <fmt/format.h>

#include "cli/commands/frame_options.hpp"
#include "cli/network_output.hpp"
#include "cli/result_output.hpp"
#include "cli/trust_output.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"

namespace soctwin::cli {
namespace {

using api::CandidateSetting;
using api::OptimizeResponse;

std::string shares_text(const Platform& platform, const Shares& shares) {
    std::vector<std::string> pairs;
    for (const DeviceId i : shares.ids()) {
        if (shares[i] > 0) pairs.push_back(fmt::format("{} {:g}", platform.devices[i].name, shares[i]));
    }
    return join(pairs);
}

std::vector<std::string> setting_cells(const OptimizeResponse& response, const std::string& name,
                                       const CandidateSetting& candidate) {
    std::vector<std::string> cells{replace_all(name, "_", " ")};
    for (const DeviceId device : response.space.clocked_devices()) {
        const double share = response.share_of(candidate, device);
        const double clock_mhz = in_megahertz(response.clock_of(candidate, device));
        const auto ran = candidate.choice.result.devices.find(response.scenario.platform.devices[device].name);
        const bool has_threads = ran != candidate.choice.result.devices.end() && ran->second.thread_s > 0;
        cells.push_back(share > 0     ? fmt::format("{:.1f} % at {:.0f}", 100 * share, clock_mhz)
                        : has_threads ? fmt::format("threads at {:.0f}", clock_mhz)
                                      : "-");
    }
    const Score score = candidate.choice.score();
    if (!score.is_ok()) {
        cells.emplace_back(candidate.choice.result.status);
        cells.resize(cells.size() + (response.scenario.workload.graph ? 4 : 2) + response.goal.sensor_peaks.size());
        return cells;
    }
    cells.insert(cells.end(), {pace_text(score), figure_text(score.cost(Objective::energy), Dimension::energy),
                               std::isnan(score.peak_c) ? "-" : fmt::format("{:.0f} °C", score.peak_c)});
    for (const auto& limit : response.goal.sensor_peaks)
        cells.push_back(fmt::format("{:.1f} °C", score.sensors->at(limit.first).peak_c));
    if (response.scenario.workload.graph) add_frame_cells(score, cells);
    if (!response.goal.is_met_by(score)) cells.front() += " *";
    return cells;
}

Table start_table(const OptimizeResponse& response, const std::vector<std::string>& last_headings) {
    std::vector<std::string> cells{""};
    for (const DeviceId device : response.space.clocked_devices())
        cells.push_back(response.scenario.platform.devices[device].name + " (MHz)");
    add_cost_headings(response.scenario.duration.has_value(), cells);
    for (const auto& limit : response.goal.sensor_peaks) cells.push_back(limit.first);
    if (response.scenario.workload.graph) add_frame_headings(cells);
    cells.insert(cells.end(), last_headings.begin(), last_headings.end());
    Table table{"l" + std::string(cells.size() - 1, 'r')};
    table.add(cells);
    return table;
}

std::string share_text(double fraction) {
    return std::isfinite(fraction) ? fmt::format("{:.1f} %", 100 * fraction) : "-";
}

std::string gains_text(const OptimizeResponse& response) {
    Table table = start_table(response, {"Gain"});
    // Only the twin searches by the costs that this table shows, so another model's choice may lose to a baseline.
    const std::string& model = response.best().name;
    table.add(setting_cells(response, model == "twin" ? "best" : model + "'s choice", response.best()));
    for (const CandidateSetting& baseline : response.baselines) {
        std::vector<std::string> cells = setting_cells(response, baseline.name, baseline);
        cells.push_back(share_text(response.gain_over(baseline)));
        table.add(cells);
    }
    return table.text();
}

std::string models_text(const OptimizeResponse& response) {
    if (response.models.size() < 2) return "";
    Table table = start_table(response, {"Loss", "Expected"});
    for (const CandidateSetting& model : response.models) {
        std::vector<std::string> cells = setting_cells(response, model.name, model);
        cells.push_back(share_text(response.loss_of(model)));
        if (model.predicted) cells.push_back(to_text(Seconds{model.predicted->time_s}, 4));
        table.add(cells);
    }
    return "\nEach model's choice, and what the twin says it costs\n" + table.text();
}

std::string limits_text(const Goal& goal) {
    std::vector<std::string> limits;
    if (goal.peak) limits.push_back("a peak of " + to_text(*goal.peak));
    for (const auto& [sensor, peak] : goal.sensor_peaks) limits.push_back(sensor + " up to " + to_text(peak));
    if (goal.power) limits.push_back("a mean power of " + to_text(*goal.power));
    if (goal.deadline) limits.push_back("a deadline of " + to_text(*goal.deadline));
    if (goal.frames.latency) limits.push_back("a latency of " + to_text(*goal.frames.latency));
    if (goal.frames.misses) limits.push_back(fmt::format("{} missed deadlines", *goal.frames.misses));
    return limits.empty() ? "" : "Limits: " + join(limits) + "; * marks a row that breaks one\n";
}

std::string work_groups_text(const Workload& workload) {
    Table table{"ll"};
    for (const Launch& launch : workload.launches) {
        if (launch.variant) continue;
        const auto* sizes = launch.range.local.data();
        table.add({launch.kernel, fmt::format("[{}]", fmt::join(sizes, sizes + launch.range.dimensions, ","))});
    }
    return "\nWork-groups\n" + table.text("  ");
}

std::string kernel_shares_text(const OptimizeResponse& response) {
    const std::map<std::string, Shares>& all = response.best().choice.setting.kernel_shares;
    Table kernels{"ll"};
    for (const auto& [kernel, shares] : all) kernels.add({kernel, shares_text(response.scenario.platform, shares)});
    return all.empty() ? "" : "\nShares by kernel\n" + kernels.text("  ");
}

}  // namespace

std::string optimize_summary(const OptimizeResponse& response) {
    std::string text = fmt::format("{} of {} on {} (model: {}; figures simulated)\n",
                                   best_text(response.goal.objective, response.scenario.duration.has_value()),
                                   printable(response.scenario.workload.name),
                                   printable(response.scenario.platform.name), response.best().name);
    text += limits_text(response.goal) + "\n" + gains_text(response) + unknown_power_text(response.scenario.platform);
    if (response.goal.frames.unwanted_misses(response.best().choice.score()) > 0)
        text += "No setting was found that meets every deadline; the best misses the fewest\n";
    for (const ExceededLimit& limit : response.best().choice.result.exceeded_limits)
        text += "Too hot: " + limit.text + "\n";
    if (response.best().choice.setting.shares.empty() && !response.space.keeps_split)
        text += "The best split is 'balanced', which gives each task its own shares; the table shows their sum\n";
    const Result& result = response.best().choice.result;
    if (const auto& all = result.applications; response.goal.objective == Objective::throughput && all.size() == 1)
        text += fmt::format("The best runs {:.4g} frames a second\n", all.front().throughput_hz);
    text += (result.layers.empty() ? kernel_shares_text(response) : "\n" + layers_summary(result)) +
            models_text(response) + (result.layers.empty() ? "\n" : "") + "Limit       " + result.limit + "\n" +
            trust_text(response.trust);
    if (const auto& gain = response.gain_spread) {
        text += fmt::format("\nOver the same draws, the gain on the top clock runs from {} to {}\n",
                            share_text(gain->low), share_text(gain->high));
    }
    if (const auto command = response.bridge_command()) text += "\nOn a board:\n  " + printable(*command) + "\n";
    if (!result.layers.empty())
        text += "\nTo simulate it:\n  " + printable(response.best().rerun.shell_command("soctwin simulate")) + "\n";
    if (const auto command = response.split_command()) text += "The program itself:\n  " + printable(*command) + "\n";
    return response.has_chosen_work_groups ? text + work_groups_text(response.scenario.workload) : text;
}

}  // namespace soctwin::cli
