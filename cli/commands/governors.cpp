#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/frame_options.hpp"
#include "cli/result_output.hpp"
#include "cli/scenario_arguments.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "platform-models/description/platform.hpp"
#include "platform-models/governors/frequency_policy.hpp"
#include "sim/engine/simulate.hpp"
#include "sim/optimize/score.hpp"
#include "sim/scenario/common_start.hpp"
#include "sim/scenario/idle_settings.hpp"

namespace soctwin::cli {
namespace {

using yaml::Node;

struct Trial {
    std::string governor;
    Scenario scenario;
    Result result;
    /// What `simulate` needs after --set, besides the governor, to start as this run did.
    std::vector<std::string> start = {};
};

/// Indices of the devices whose governor changes: those named, or every CPU.
std::vector<std::size_t> governed_devices(const Arguments& arguments, const Platform& platform) {
    std::vector<std::size_t> devices;
    if (const auto names = arguments.value("--on")) {
        for (const std::string& name : split(*names, ',')) {
            const Node written = typed_after("--on", name);
            devices.push_back(yaml::Value{written}.one_of(names_of(platform.devices), "device"));
        }
        return devices;
    }
    for (std::size_t i = 0; i < platform.processor_count(); ++i) {
        if (platform.devices[i].kind == platform.devices.front().kind) devices.push_back(i);
    }
    return devices;
}

std::vector<std::string> governors_to_try(const Arguments& arguments, const Platform& platform,
                                          const std::vector<std::size_t>& devices) {
    if (const auto names = arguments.value("--try")) return split(*names, ',');
    std::vector<std::string> common;
    for (const std::string& name : frequency_governor_names()) {
        const auto can_have = [&](std::size_t device) {
            const std::vector<std::string> own = frequency_governor_names(platform.devices[device].kind);
            return std::count(own.begin(), own.end(), name) > 0;
        };
        // Here userspace would only repeat performance.
        if (name != "userspace" && std::all_of(devices.begin(), devices.end(), can_have)) common.push_back(name);
    }
    return common;
}

bool has_finished(const Trial& trial) { return trial.result.is_finished(); }

/// Of those that finished with the fewest missed deadlines, the one with the least cost; null if no cost is known.
const Trial* best_of(const std::vector<Trial>& trials, Objective objective) {
    std::vector<Score> scores(trials.size());
    std::transform(trials.begin(), trials.end(), scores.begin(),
                   [](const Trial& each) { return score_of(each.result); });
    std::vector<std::size_t> all(trials.size());
    std::iota(all.begin(), all.end(), 0);
    const auto best = cheapest(scores, most_punctual(scores, all), objective);
    return best ? &trials[*best] : nullptr;
}

std::string verdict_text(const std::vector<Trial>& trials) {
    const Trial* fastest = best_of(trials, Objective::time);
    if (fastest == nullptr) return "";
    const auto named = [&](Objective objective) {
        const Trial* best = best_of(trials, objective);
        return best != nullptr ? printable(best->governor) : "unknown";
    };
    std::string text;
    if (const double fewest = score_of(fastest->result).missed_deadlines; !std::isnan(fewest)) {
        text = fewest == 0 ? "Of those that miss no deadline:\n"
                           : fmt::format("All miss deadlines. Of those that miss the fewest, {:.0f}:\n", fewest);
    }
    text += fmt::format("Fastest: {}. Least energy: {}. Least energy x time: {}.", named(Objective::time),
                        named(Objective::energy), named(Objective::edp));
    return text + (fastest->result.applications.empty() ? "" : " Least latency: " + named(Objective::latency) + ".");
}

Json comparison_json(const std::vector<Trial>& trials, const std::vector<std::size_t>& devices) {
    const Scenario& scenario = trials.front().scenario;
    Json json{{"platform", scenario.platform.name}, {"workload", scenario.workload.name}};
    for (const std::size_t device : devices) json["on"].push_back(scenario.platform.devices[device].name);
    for (const Trial& trial : trials) {
        Json row{{"governor", trial.governor}};
        row.update(result_json(trial.scenario, trial.result));
        row["peak_c"] = trial.result.peak() ? Json(trial.result.peak()->value()) : Json();
        const Score score = score_of(trial.result);
        if (scenario.workload.graph)
            row.update({{"latency_p99_s", score.latency_s}, {"missed_deadlines", count_json(score.missed_deadlines)}});
        row["start_settings"] = trial.start;
        json["governors"].push_back(std::move(row));
    }
    for (const Objective objective : objectives_for(scenario.workload.graph != nullptr)) {
        const Trial* best = best_of(trials, objective);
        json["best"][std::string{name_of(objective)}] = best != nullptr ? Json(best->governor) : Json();
    }
    return json;
}

std::vector<std::string> trial_cells(const Trial& trial, const Trial& first, const std::vector<std::size_t>& devices) {
    const Result& result = trial.result;
    const Score score = score_of(result);
    const Score baseline = score_of(first.result);
    const auto change = [&](double ratio) {
        return &trial != &first && std::isfinite(ratio) ? change_text(ratio - 1) : "";
    };
    Seconds throttled;
    for (const DeviceResult& device : result.devices) throttled = std::max(throttled, device.throttled);
    std::vector<std::string> cells{trial.governor,
                                   to_text(result.time, 4),
                                   change(score.time_s / baseline.time_s),
                                   figure_text(score.energy_j, Dimension::energy),
                                   change(score.energy_j / baseline.energy_j),
                                   result.peak() ? fmt::format("{:.0f} C", score.peak_c) : "-",
                                   throttled > Seconds{} ? to_text(throttled, 3) : "-"};
    if (trial.scenario.workload.graph) add_frame_cells(score, cells);
    for (const std::size_t device : devices)
        cells.push_back(fmt::format("{:.0f} MHz", in_megahertz(result.devices[device].mean_frequency)));
    return cells;
}

std::string comparison_text(const std::vector<Trial>& trials, const std::vector<std::size_t>& devices) {
    const Scenario& scenario = trials.front().scenario;
    std::vector<std::string> heading{"Governor", "Time", "", "Energy", "", "Peak", "Throttled"};
    if (scenario.workload.graph) add_frame_headings(heading);
    std::vector<std::string> ceilings;
    for (const std::size_t index : devices) {
        const Device& device = scenario.platform.devices[index];
        heading.push_back(device.name);
        std::size_t ceiling = 0;
        for (const Trial& trial : trials)
            ceiling = std::max(ceiling, trial.scenario.conditions.requested_points[device.clock]);
        ceilings.push_back(device.name + " up to " +
                           to_text(scenario.platform.clocks[device.clock].points[ceiling].frequency));
    }
    Table table{"l" + std::string(heading.size() - 1, 'r')};
    table.add(heading);
    std::string causes;
    for (const Trial& trial : trials) {
        if (has_finished(trial)) {
            table.add(trial_cells(trial, trials.front(), devices));
        } else {
            table.add({trial.governor, std::string{name_of(trial.result.status.outcome)}});
            causes += printable(trial.governor + ": " + trial.result.status.cause) + "\n";
        }
    }
    return fmt::format("{} on {} (simulated), {}\n\n{}\n{}{}{}\n", printable(scenario.workload.name),
                       printable(scenario.platform.name), join(ceilings), table.text(),
                       unknown_power_text(scenario.platform), causes, verdict_text(trials));
}

int run(const Arguments& arguments) {
    const LoadedScenario loaded = load_base_scenario(arguments);
    const Platform& platform = loaded.scenario.platform;
    const std::vector<std::size_t> devices = governed_devices(arguments, platform);
    std::vector<Trial> trials;
    AlwaysIdle idle;
    for (const std::string& governor : governors_to_try(arguments, platform, devices)) {
        Node document = loaded.document;
        for (const Device& device : platform.devices) {
            const auto shares_clock = [&](std::size_t other) { return platform.devices[other].clock == device.clock; };
            if (std::none_of(devices.begin(), devices.end(), shares_clock)) continue;
            const std::string key = "governor." + device.name;
            if (const Node* own = yaml::find_path(document, key); own != nullptr && own->place.is_typed()) {
                throw InputError{own->place, fmt::format("each governor that is tried would replace this; name it "
                                                         "with --try, or leave {} out of --on",
                                                         device.name)};
            }
            yaml::set_path(document, key, typed_after("--try", governor));
        }
        std::vector<std::string> start;
        for (const Override& setting : common_start(loaded.document, document)) {
            yaml::set_path(document, setting.key, setting.value);
            start.push_back(setting.key + "=" + setting.value.text);
        }
        trials.push_back({governor, read_scenario(yaml::Value{document}), {}, start});
        idle.observe(find_idle_settings(document, trials.back().scenario));
    }
    idle.refuse();
    for (Trial& trial : trials) trial.result = simulate(trial.scenario);
    if (arguments.has("--json")) {
        print_json(comparison_json(trials, devices));
    } else {
        print(comparison_text(trials, devices));
    }
    return std::any_of(trials.begin(), trials.end(), has_finished) ? 0 : 1;
}

}  // namespace

Command governors_command() {
    return {"governors", "Compare frequency governors on one scenario",
            "soctwin governors exynos5422 --freq big=2GHz\n"
            "soctwin governors exynos5422 --on gpu,dram\n"
            "soctwin governors exynos5422 --on big --try schedutil,./mine.so",
            with_scenario_options(
                {{"--on", Option::Kind::value, "DEVICES", "Whose governor changes; by default every CPU's"},
                 {"--try", Option::Kind::value, "GOVERNORS",
                  "Names or plug-ins, the baseline first; by default all that fit"},
                 json_option()}),
            run};
}

}  // namespace soctwin::cli
