#include "sim/optimize/classify.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/result_output.hpp"
#include "cli/trust_output.hpp"
#include "common/console/scenario_flags.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "sim/scenario/idle_settings.hpp"

namespace soctwin::cli {
namespace {

constexpr double longest_bar = 40;

std::string summary(const Scenario& scenario, const SplitTimes& times, const Classification& found) {
    Table table{"rrl"};
    table.add({"On the CPU", "Time"});
    const Seconds longest = *std::max_element(times.begin(), times.end());
    for (std::size_t step = 0; step < times.size(); ++step) {
        const auto bar = static_cast<std::size_t>(std::ceil(longest_bar * (times.at(step) / longest)));
        table.add({fmt::format("{} %", 10 * step), to_text(times.at(step), 4), std::string(bar, '#')});
    }
    return fmt::format(
        "{} on {} (simulated) is {}\n\n{}\n"
        "Co-run indicator  {:5.2f}  friendly below 0.85\n"
        "Device indicator  {:5.2f}  GPU-dominant above 0.4, CPU-dominant below -0.4\n\n",
        printable(scenario.workload.name), printable(scenario.platform.name), name_of(found.kind), table.text(),
        found.corun_indicator, found.device_indicator);
}

int run(const Arguments& arguments) {
    const Overrides overrides = read_overrides(arguments);
    for (const char* key : {"split", "kernel_split"}) {
        if (const Override* typed = overrides.find(key))
            throw InputError{typed->origin(), "classify tries its own 11 splits; drop this, or choose --devices"};
    }
    Arguments loading = arguments;
    loading.add("--split", {"balanced"});
    const LoadedScenario loaded = load_scenario(loading);
    if (!follows_split(loaded.scenario.workload)) {
        throw InputError{
            "no split would change this workload, since its scheduler or its tasks place every kernel; classify a "
            "task's workload, or add --set workload.scheduler=~"};
    }
    const SplitRuns runs = run_splits(loaded.scenario);
    SplitTimes times;
    for (std::size_t step = 0; step < times.size(); ++step) times.at(step) = runs.at(step).time;
    const Classification found = classify(times);
    // The even split uses both sides.
    const TrustReport trust{loaded, runs[runs.size() / 2], {}};
    if (!arguments.has("--json")) {
        print(summary(loaded.scenario, times, found) + trust.text());
        return 0;
    }
    Json json{{"platform", loaded.scenario.platform.name},
              {"workload", loaded.scenario.workload.name},
              {"corun_indicator", found.corun_indicator},
              {"device_indicator", found.device_indicator},
              {"class", name_of(found.kind)}};
    for (std::size_t step = 0; step < times.size(); ++step) {
        json["splits"].push_back({{"cpu_share", static_cast<double>(step) / 10},
                                  {"time_s", times.at(step).value()},
                                  {"energy_j", or_nan(runs.at(step).whole_energy())}});
    }
    trust.add_to(json);
    print_json(json);
    return 0;
}

}  // namespace

Command classify_command() {
    return {"classify", "Say whether a program gains from running on the CPU and the GPU at once",
            "soctwin classify exynos5422 --workload polybench/gemm", with_scenario_options({json_option()}), run};
}

}  // namespace soctwin::cli
