#include "api/exploration/classify.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/console_listener.hpp"
#include "cli/scenario_arguments.hpp"
#include "cli/trust_output.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"

namespace soctwin::cli {
namespace {

constexpr double longest_bar = 40;

std::string summary(const api::ClassifyResponse& response) {
    const Scenario& scenario = response.scenario;
    const Classification& found = response.classification;
    Table table{"rrl"};
    table.add({"On the CPU", scenario.duration ? "Time each" : "Time"});
    Seconds longest;
    for (const Result& run : response.runs) longest = std::max(longest, Seconds{score_of(run).cost(Objective::time)});
    for (std::size_t step = 0; step < response.runs.size(); ++step) {
        const Seconds time{score_of(response.runs.at(step)).cost(Objective::time)};
        const auto bar = static_cast<std::size_t>(std::ceil(longest_bar * (time / longest)));
        table.add({fmt::format("{:.0f} %", 100 * response.cpu_share(step)), to_text(time, 4), std::string(bar, '#')});
    }
    return fmt::format("{} on {} (simulated) is {}\n\n{}\n{}\n", printable(scenario.workload.name),
                       printable(scenario.platform.name), name_of(found.kind), table.text(), indicators_text(found));
}

int run_classify(const Arguments& arguments) {
    ConsoleListener listener;
    const api::ClassifyResponse response = api::classify({read_scenario_source(arguments)}, listener);
    print_result(arguments.has("--json"), api::to_json(response), summary(response) + trust_text(response.trust));
    return 0;
}

}  // namespace

Command classify_command() {
    return {"classify", "Say whether a program gains from running on the CPU and the GPU at once",
            "soctwin classify exynos5422 --workload polybench/gemm", with_scenario_options({json_option()}),
            run_classify};
}

}  // namespace soctwin::cli
