#include "cli/commands/optimize_report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/frame_options.hpp"
#include "cli/result_output.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "common/yaml/emit.hpp"

namespace soctwin::cli {
namespace {

std::string shares_text(const Platform& platform, const std::vector<double>& shares, std::string_view equals,
                        std::string_view comma) {
    std::vector<std::string> pairs;
    for (std::size_t i = 0; i < shares.size(); ++i) {
        if (shares[i] > 0) pairs.push_back(fmt::format("{}{}{:g}", platform.devices[i].name, equals, shares[i]));
    }
    return join(pairs, comma);
}

/// As set, or where the split has no one set of shares, as it came out.
double share_of(const Choice& choice, std::size_t device) {
    const bool is_set = !choice.setting.shares.empty() && choice.setting.kernel_shares.empty();
    if (is_set) return choice.setting.shares[device];
    return choice.result.devices.empty() ? 0 : choice.result.devices[device].share;
}

std::vector<std::string> setting_cells(const OptimizeReport& report, const Candidate& candidate) {
    std::vector<std::string> cells{replace_all(candidate.name, "_", " ")};
    for (const std::size_t device : report.space.devices) {
        const double share = share_of(candidate.choice, device);
        const double clock_mhz = in_megahertz(report.clock_of(candidate.choice.setting, device));
        cells.push_back(share > 0 ? fmt::format("{:.1f} % at {:.0f}", 100 * share, clock_mhz) : "-");
    }
    const Score score = candidate.choice.score();
    if (!score.is_ok()) {
        cells.emplace_back(name_of(candidate.choice.result.status.outcome));
        cells.resize(cells.size() + (report.scenario.workload.graph ? 4 : 2));
        return cells;
    }
    cells.insert(cells.end(), {to_text(Seconds{score.time_s}, 4), figure_text(score.energy_j, Dimension::energy),
                               std::isnan(score.peak_c) ? "-" : fmt::format("{:.0f} °C", score.peak_c)});
    if (report.scenario.workload.graph) add_frame_cells(score, cells);
    if (!report.goal.is_met_by(score)) cells.front() += " *";
    return cells;
}

Table start_table(const OptimizeReport& report, const std::vector<std::string>& last_headings) {
    std::vector<std::string> cells{""};
    for (const std::size_t device : report.space.devices)
        cells.push_back(report.scenario.platform.devices[device].name + " (MHz)");
    cells.insert(cells.end(), {"Time", "Energy", "Peak"});
    if (report.scenario.workload.graph) add_frame_headings(cells);
    cells.insert(cells.end(), last_headings.begin(), last_headings.end());
    Table table{"l" + std::string(cells.size() - 1, 'r')};
    table.add(cells);
    return table;
}

std::string percent(double fraction) { return std::isfinite(fraction) ? fmt::format("{:.1f} %", 100 * fraction) : "-"; }

double gain_over(const OptimizeReport& report, const Candidate& baseline) {
    return gain_over(baseline.choice.score(), report.best().score(), report.goal.objective);
}

/// How much more a model's choice costs than the twin's.
double loss_of(const OptimizeReport& report, const Candidate& model) {
    const auto is_twin = [](const Candidate& each) { return each.name == "twin"; };
    const Score best = std::find_if(report.models.begin(), report.models.end(), is_twin)->choice.score();
    return model.choice.score().cost(report.goal.objective) / best.cost(report.goal.objective) - 1;
}

std::string gains_text(const OptimizeReport& report) {
    Table table = start_table(report, {"Gain"});
    table.add(setting_cells(report, {"best", report.best()}));
    for (const Candidate& baseline : report.baselines) {
        std::vector<std::string> cells = setting_cells(report, baseline);
        cells.push_back(percent(gain_over(report, baseline)));
        table.add(cells);
    }
    return table.text();
}

std::string models_text(const OptimizeReport& report) {
    if (report.models.size() < 2) return "";
    Table table = start_table(report, {"Loss", "Expected"});
    for (const Candidate& model : report.models) {
        std::vector<std::string> cells = setting_cells(report, model);
        cells.push_back(percent(loss_of(report, model)));
        if (model.predicted) cells.push_back(to_text(Seconds{model.predicted->time_s}, 4));
        table.add(cells);
    }
    return "\nEach model's choice, and what the twin says it costs\n" + table.text();
}

std::string limits_text(const Goal& goal) {
    std::vector<std::string> limits;
    if (goal.peak) limits.push_back("a peak of " + to_text(*goal.peak));
    if (goal.power) limits.push_back("a mean power of " + to_text(*goal.power));
    if (goal.deadline) limits.push_back("a deadline of " + to_text(*goal.deadline));
    if (goal.frames.latency) limits.push_back("a latency of " + to_text(*goal.frames.latency));
    if (goal.frames.misses) limits.push_back(fmt::format("{} missed deadlines", *goal.frames.misses));
    return limits.empty() ? "" : "Limits: " + join(limits) + "; * marks a row that breaks one\n";
}

Json candidate_json(const OptimizeReport& report, const Candidate& candidate) {
    const Platform& platform = report.scenario.platform;
    const Setting& setting = candidate.choice.setting;
    const Score score = candidate.choice.score();
    Json json;
    for (const std::size_t device : report.space.devices) {
        const std::string& name = platform.devices[device].name;
        json["split"][name] = share_of(candidate.choice, device);
        json["frequency_mhz"][name] = in_megahertz(report.clock_of(setting, device));
        for (const auto& [kernel, shares] : setting.kernel_shares) json["kernel_split"][kernel][name] = shares[device];
    }
    json.update({{"status", name_of(candidate.choice.result.status.outcome)},
                 {"time_s", score.time_s},
                 {"energy_j", score.energy_j},
                 {"mean_power_w", score.energy_j / score.time_s},
                 {"edp", score.cost(Objective::edp)},
                 {"ed2p", score.cost(Objective::ed2p)},
                 {"peak_c", score.peak_c},
                 {"meets_limits", report.goal.is_met_by(score)},
                 {"command", report.command("soctwin simulate", setting)}});
    if (report.scenario.workload.graph)
        json.update({{"latency_p99_s", score.latency_s}, {"missed_deadlines", count_json(score.missed_deadlines)}});
    if (candidate.predicted) {
        const bool has_power = platform.unpowered.empty() || platform.unpowered.front() == platform.processor_count();
        json["predicted"] = {{"time_s", candidate.predicted->time_s},
                             {"energy_j", has_power ? candidate.predicted->energy_j : NAN}};
    }
    return json;
}

}  // namespace

Hertz OptimizeReport::clock_of(const Setting& setting, std::size_t device) const {
    const std::size_t clock = scenario.platform.devices[device].clock;
    return scenario.platform.clocks[clock].points[setting.points[clock]].frequency;
}

Arguments OptimizeReport::flags(const Setting& setting) const {
    const Platform& platform = scenario.platform;
    std::vector<std::string> clocks;
    std::vector<std::string> governors;
    for (const std::size_t clock : SearchSpace{space.devices}.clocks(platform)) {
        const Clock& described = platform.clocks[clock];
        clocks.push_back(fmt::format("{}={:.10g}MHz", described.name,
                                     in_megahertz(described.points[setting.points[clock]].frequency)));
        const bool leaves_powersave =
            setting.points[clock] > 0 && std::count(powersave_clocks.begin(), powersave_clocks.end(), clock) > 0;
        if (leaves_powersave ||
            std::count(overridden_governors.begin(), overridden_governors.end(), described.name) > 0) {
            governors.push_back(described.name + "=performance");
        }
    }
    Arguments flags;
    flags.add("--freq", {join(clocks, ",")});
    if (!governors.empty()) flags.add("--governor", {join(governors, ",")});
    if (!setting.shares.empty()) flags.add("--split", {shares_text(platform, setting.shares, "=", ",")});
    std::vector<std::string> kernels;
    for (const auto& [kernel, shares] : setting.kernel_shares) {
        kernels.push_back(fmt::format("{}: {{{}}}", yaml::emit_line(yaml::Node::scalar(kernel)),
                                      shares_text(platform, shares, ": ", ", ")));
    }
    if (!kernels.empty()) flags.add("--set", {"kernel_split={" + join(kernels) + "}"});
    return flags;
}

std::string OptimizeReport::command(const std::string& program, const Setting& setting) const {
    std::vector<std::string> decided;
    if (!setting.shares.empty()) decided = {"split", "kernel_split", "devices", "platform.runtime.devices"};
    const std::vector<std::size_t> clocks = SearchSpace{space.devices}.clocks(scenario.platform);
    for (const Device& device : scenario.platform.devices) {
        if (std::count(clocks.begin(), clocks.end(), device.clock) == 0) continue;
        decided.push_back("frequency." + device.name);
        if (setting.points[device.clock] > 0 &&
            std::count(powersave_clocks.begin(), powersave_clocks.end(), device.clock) > 0)
            decided.push_back("governor." + device.name);
    }
    std::vector<std::string> words = cli::scenario_words(arguments, decided);
    for (std::string& word : cli::scenario_words(flags(setting))) words.push_back(std::move(word));
    return program + " " + shell_line(words);
}

std::string optimize_summary(const OptimizeReport& report, const TrustReport& trust) {
    std::string text = fmt::format("Least {} of {} on {} (model: {}; figures simulated)\n",
                                   name_of(report.goal.objective), printable(report.scenario.workload.name),
                                   printable(report.scenario.platform.name), report.models.front().name);
    text += limits_text(report.goal) + "\n" + gains_text(report) + unknown_power_text(report.scenario.platform);
    if (report.goal.frames.unwanted_misses(report.best().score()) > 0)
        text += "No setting was found that meets every deadline; the best misses the fewest\n";
    if (!report.best().setting.kernel_shares.empty()) text += "\nShares by kernel\n";
    Table kernels{"ll"};
    for (const auto& [kernel, shares] : report.best().setting.kernel_shares) {
        kernels.add({kernel, shares_text(report.scenario.platform, shares, " ", ", ")});
    }
    text += kernels.text("  ") + models_text(report) + "\nLimit       " + find_limit(report.best().result).text + "\n" +
            trust.text();
    if (const auto& gain = report.gain_spread) {
        text += fmt::format("\nOver the same draws, the gain on the top clock runs from {} to {}\n", percent(gain->low),
                            percent(gain->high));
    }
    if (report.scenario.workload.graph) return text;
    return text + "\nOn a board:\n  " + printable(report.command("soctwin-bridge run", report.best().setting)) + "\n";
}

Json optimize_json(const OptimizeReport& report, const TrustReport& trust) {
    const Goal& goal = report.goal;
    const auto or_null = [](const auto& limit) { return limit ? Json(limit->value()) : Json(); };
    Json json{
        {"platform", report.scenario.platform.name},
        {"workload", report.scenario.workload.name},
        {"objective", name_of(goal.objective)},
        {"model", report.models.front().name},
        {"limits",
         {{"peak_c", or_null(goal.peak)},
          {"mean_power_w", or_null(goal.power)},
          {"deadline_s", or_null(goal.deadline)},
          {"latency_p99_s", or_null(goal.frames.latency)},
          {"missed_deadlines", goal.frames.misses ? Json(*goal.frames.misses) : Json()}}},
        {"simulations", report.simulations},
        {"best", candidate_json(report, report.models.front())},
        {"bridge_command",
         report.scenario.workload.graph ? Json() : Json(report.command("soctwin-bridge run", report.best().setting))}};
    for (const Candidate& baseline : report.baselines) {
        json["baselines"][baseline.name] = candidate_json(report, baseline);
        json["baselines"][baseline.name]["gain"] = gain_over(report, baseline);
    }
    for (const Candidate& model : report.models) {
        json["models"][model.name] = candidate_json(report, model);
        json["models"][model.name]["loss"] = loss_of(report, model);
    }
    json["result"] = result_json(report.scenario, report.best().result);
    trust.add_to(json);
    if (report.gain_spread) json["uncertainty"]["gain_over_top_clock"] = interval_json(*report.gain_spread);
    return json;
}

}  // namespace soctwin::cli
