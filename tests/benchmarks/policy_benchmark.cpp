#include <benchmark/benchmark.h>

#include "common/scenario_document.hpp"
#include "common/yaml/reader.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin {
namespace {

using Settings = std::vector<std::string>;

/// SYRK at the top clock, which heats the die to its trip.
void policies(benchmark::State& state, const Settings& governors, const Settings& thermal) {
    Settings settings{"frequency.big=2GHz", "workload.iterations=100"};
    settings.insert(settings.end(), governors.begin(), governors.end());
    settings.insert(settings.end(), thermal.begin(), thermal.end());
    const yaml::Node document = load_scenario_document("exynos5422", parse_overrides(settings));
    const Scenario scenario = read_scenario(yaml::Value{document});
    Result result;
    while (state.KeepRunning()) result = simulate(scenario);
    state.counters["simulated_s"] = benchmark::Counter{result.time_s, benchmark::Counter::kIsIterationInvariantRate};
    state.counters["throttled_s"] = result.devices.at("big").throttled_s;
}

Settings schedutil() {
    return {"governor={little: schedutil, big: schedutil, gpu: simple_ondemand, dram: simple_ondemand}",
            "platform.linux.hz=250",
            "tunables.gpu.simple_ondemand={upthreshold: 45, up_steps: 7, polling_interval: 50 ms}"};
}

Settings power_allocator() {
    return {
        "platform.thermal.zones.cpu={sensors: all, policy: power_allocator, sustainable_power: 4 W, polling: 1 s, "
        "passive_polling: 100 ms, "
        "trips: {warm: {temperature: 60 C, passive: true}, hot: {temperature: 75 C, throttle: all}}}"};
}

BENCHMARK_CAPTURE(policies, none, {}, {})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(policies, schedutil_and_power_allocator, schedutil(), power_allocator())
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace soctwin
