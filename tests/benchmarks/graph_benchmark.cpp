#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "common/scenario_document.hpp"
#include "common/scramble.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin {
namespace {

constexpr std::uint64_t layer_width = 8;
constexpr std::uint64_t tasks_per_run = 200'000;

/// A synthetic graph in layers. Each task is a kernel of one of 16 sizes, of about a millisecond, and waits for two
/// tasks of the layer before. The board heats up and throttles.
std::string layered_scenario(std::uint64_t tasks, const std::string& scheduler) {
    std::string text = fmt::format(
        "platform: {{extends: odroid-xu3-fanless, linux: {{version: 6.1, hz: 100}}}}\n"
        "governor: {{big: ondemand, gpu: simple_ondemand}}\n"
        "tunables: {{gpu: {{simple_ondemand: {{upthreshold: 45, up_steps: 7, polling_interval: 50 ms}}}}}}\n"
        "workload:\n  scheduler: {}\n  applications:\n    layers:\n      frames: {}\n      tasks:\n",
        scheduler, tasks_per_run / tasks);
    for (std::uint64_t task = 0; task < tasks; ++task) {
        const std::uint64_t before = task / layer_width * layer_width - layer_width;
        const std::string after = task < layer_width ? ""
                                                     : fmt::format("t{}, t{}", before + task % layer_width,
                                                                   before + scramble(task) % layer_width);
        text += fmt::format(
            "        t{}: {{workload: {{launches: [{{kernel: k, global: [{}], demand: {{flops: 200, loads: 2, stores: "
            "1}}}}]}}, after: [{}]}}\n",
            task, 4096 * (8 + scramble(~task) % 16), after);
    }
    return text;
}

void task_graph(benchmark::State& state, const std::string& scheduler) {
    const auto tasks = static_cast<std::uint64_t>(state.range(0));
    const yaml::Node document = resolve_scenario_document(yaml::parse(layered_scenario(tasks, scheduler), "layers"));
    const Scenario loaded = read_scenario(yaml::Value{document});
    Result result;
    while (state.KeepRunning()) result = simulate(loaded);
    const auto done = static_cast<double>(result.applications[0].frames.size() * tasks);
    state.counters["tasks"] = benchmark::Counter{done, benchmark::Counter::kIsIterationInvariantRate};
    state.counters["events_per_task"] = static_cast<double>(result.events) / done;
    state.counters["throttles"] = static_cast<double>(result.throttle_count);
}
BENCHMARK_CAPTURE(task_graph, earliest_finish, "earliest-finish")->Arg(200)->Arg(2000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(task_graph, heft, "heft")->Arg(200)->Arg(2000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace soctwin
