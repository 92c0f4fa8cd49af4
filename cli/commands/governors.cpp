#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/result_output.hpp"
#include "cli/scenario_arguments.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "platform-models/description/platform.hpp"
#include "platform-models/governors/frequency_policy.hpp"
#include "sim/simulate.hpp"

namespace soctwin::cli {
namespace {

using yaml::Node;

struct Trial {
    std::string governor;
    Scenario scenario;
    Result result;
};

Node typed(const std::string& flag, const std::string& text) {
    Node node = Node::scalar(text);
    node.place = Place{printable(flag + " " + text)};
    return node;
}

/// Indices of the devices whose governor changes: those named, or every CPU.
std::vector<std::size_t> governed_devices(const Arguments& arguments, const Platform& platform) {
    std::vector<std::size_t> devices;
    if (const auto names = arguments.value("--on")) {
        for (const std::string& name : split(*names, ',')) {
            const Node written = typed("--on", name);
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

bool has_finished(const Trial& trial) { return trial.result.status.outcome == Outcome::completed; }

/// Of those that finished, the governor with the least energy^a time^b; empty if none did.
std::string best_of(const std::vector<Trial>& trials, int energy_power, int time_power) {
    const auto cost = [&](const Trial& trial) {
        return std::pow(trial.result.energy.value(), energy_power) * std::pow(trial.result.time.value(), time_power);
    };
    const Trial* best = nullptr;
    for (const Trial& trial : trials) {
        if (has_finished(trial) && (best == nullptr || cost(trial) < cost(*best))) best = &trial;
    }
    return best != nullptr ? best->governor : "";
}

Json comparison_json(const std::vector<Trial>& trials, const std::vector<std::size_t>& devices) {
    const Scenario& scenario = trials.front().scenario;
    Json json{{"platform", scenario.platform.name}, {"workload", scenario.workload.name}};
    for (const std::size_t device : devices) json["on"].push_back(scenario.platform.devices[device].name);
    for (const Trial& trial : trials) {
        Json row{{"governor", trial.governor}};
        row.update(result_json(trial.scenario, trial.result));
        row["peak_c"] = trial.result.peak() ? Json(trial.result.peak()->value()) : Json();
        json["governors"].push_back(std::move(row));
    }
    json["best"] = {{"time", best_of(trials, 0, 1)},
                    {"energy", best_of(trials, 1, 0)},
                    {"edp", best_of(trials, 1, 1)},
                    {"ed2p", best_of(trials, 1, 2)}};
    return json;
}

std::string comparison_text(const std::vector<Trial>& trials, const std::vector<std::size_t>& devices) {
    const Scenario& scenario = trials.front().scenario;
    Table table{"lrrrrrr" + std::string(devices.size(), 'r')};
    std::vector<std::string> heading{"Governor", "Time", "", "Energy", "", "Peak", "Throttled"};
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
    table.add(heading);
    const Result& first = trials.front().result;
    std::string causes;
    for (const Trial& trial : trials) {
        const Result& result = trial.result;
        if (!has_finished(trial)) {
            table.add({trial.governor, std::string{name_of(result.status.outcome)}});
            causes += printable(trial.governor + ": " + result.status.cause) + "\n";
            continue;
        }
        const bool is_compared = &result != &first && has_finished(trials.front()) && first.energy > Joules{};
        const auto change = [&](double ratio) {
            return is_compared ? fmt::format("{:+.1f} %", 100 * (ratio - 1)) : "";
        };
        Seconds throttled;
        for (const DeviceResult& device : result.devices) throttled = std::max(throttled, device.throttled);
        std::vector<std::string> row{trial.governor,
                                     to_text(result.time, 4),
                                     change(result.time / first.time),
                                     to_text(result.energy, 4),
                                     change(result.energy / first.energy),
                                     result.peak() ? fmt::format("{:.0f} C", result.peak()->value()) : "-",
                                     throttled > Seconds{} ? to_text(throttled, 3) : "-"};
        for (const std::size_t device : devices)
            row.push_back(fmt::format("{:.0f} MHz", in_megahertz(result.devices[device].mean_frequency)));
        table.add(row);
    }
    const std::string verdict = best_of(trials, 0, 1).empty()
                                    ? ""
                                    : fmt::format("Fastest: {}. Least energy: {}. Least energy x time: {}.",
                                                  best_of(trials, 0, 1), best_of(trials, 1, 0), best_of(trials, 1, 1));
    return fmt::format("{} on {} (simulated), {}\n\n{}\n{}{}\n", printable(scenario.workload.name),
                       printable(scenario.platform.name), join(ceilings), table.text(), causes, printable(verdict));
}

int run(const Arguments& arguments) {
    LoadedScenario loaded = load_scenario(arguments);
    const Platform& platform = loaded.scenario.platform;
    const std::vector<std::size_t> devices = governed_devices(arguments, platform);
    std::vector<Trial> trials;
    for (const std::string& governor : governors_to_try(arguments, platform, devices)) {
        for (const Device& device : platform.devices) {
            const auto shares_clock = [&](std::size_t other) { return platform.devices[other].clock == device.clock; };
            if (std::none_of(devices.begin(), devices.end(), shares_clock)) continue;
            yaml::set_path(loaded.document, "governor." + device.name, typed("--try", governor));
        }
        trials.push_back({governor, read_scenario(yaml::Value{loaded.document}), {}});
    }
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
