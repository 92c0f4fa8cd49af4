#include <benchmark/benchmark.h>

#include "common/files/bundle.hpp"
#include "common/files/output_file.hpp"
#include "common/scenario_document.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/systemc/event_kernel.hpp"
#include "platform-models/systemc/run_monitor.hpp"
#include "platform-models/systemc/ticker.hpp"
#include "sim/engine/simulate.hpp"
#include "tests/benchmarks/process.hpp"

namespace soctwin {
namespace {

using benchmark::Counter;

/// The limit: one module that does nothing but wake itself.
void bare_event_loop(benchmark::State& state) {
    double events = 0;
    while (state.KeepRunning()) {
        EventKernel kernel;
        const EventKernel::Scope scope{kernel};
        RunMonitor monitor{"monitor"};
        Ticker ticker{"ticker", milliseconds(1)};
        ticker.run.bind(monitor);
        kernel.run_until(to_time(Seconds{100}));
        events += static_cast<double>(monitor.status().events);
    }
    state.counters["events"] = Counter{events, Counter::kIsRate};
}
BENCHMARK(bare_event_loop)->Unit(benchmark::kMillisecond);

void scenario(benchmark::State& state, const std::vector<std::string>& settings) {
    const yaml::Node document = load_scenario_document("exynos5422", parse_overrides(settings));
    const Scenario loaded = read_scenario(yaml::Value{document});
    Result result;
    while (state.KeepRunning()) result = simulate(loaded);
    state.counters["simulated_s"] = Counter{result.time_s, Counter::kIsIterationInvariantRate};
    state.counters["events"] = Counter{static_cast<double>(result.events), Counter::kIsIterationInvariantRate};
    state.counters["throttles"] = static_cast<double>(result.throttle_count);
}
BENCHMARK_CAPTURE(scenario, default, {})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(scenario, throttling, {"frequency.big=2GHz"})->Unit(benchmark::kMillisecond);

/// The same work, in 4,096 and in 1,048,576 work-groups. Only on a CPU do both take the same simulated time.
std::vector<std::string> in_groups_of(const std::string& shape) {
    return {"workload.launches.0.local=" + shape, "workload.launches.0.demand={flops: 12000}", "split={big: 1}",
            "platform.devices.big.core.group_cycles=0"};
}
BENCHMARK_CAPTURE(scenario, few_groups, in_groups_of("[32, 8]"))->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(scenario, many_groups, in_groups_of("[1, 1]"))->Unit(benchmark::kMillisecond);

void traced_process(benchmark::State& state) {
    const auto path = std::filesystem::temp_directory_path() / ("soctwin-" + std::to_string(getpid()) + ".h5");
    process(state, {built("simulate"), "exynos5422", "-o", path, "--set",
                    "workload.iterations=" + std::to_string(state.range(0))});
    std::filesystem::remove(path);
}

/// 150 s in 1,500 rows on a die of eight blocks, as long as the trace that HotSpot was timed on.
void thermal_process(benchmark::State& state) {
    const auto die = bundle_root() / "tests/fixtures/hotspot-excerpt/soc";
    const std::string base = std::filesystem::temp_directory_path() / ("soctwin-" + std::to_string(getpid()));
    std::string trace = "big0 big1 big2 big3 big_l2 little gpu rest\n";
    for (int row = 0; row < 1500; ++row)
        trace += row < 900 ? "1.40 1.40 1.40 1.40 0.45 0.60 1.80 0.70\n" : "0.05 0.05 0.05 0.05 0.03 0.04 0.08 0.30\n";
    write_file(base + ".ptrace", trace);
    process(state, {built("soctwin"), "thermal", "-f", die.string() + ".flp", "-c", die.string() + ".config", "-p",
                    base + ".ptrace", "--set", "sampling_intvl=0.1", "-o", base + ".ttrace"});
    for (const char* extension : {".ptrace", ".ttrace"}) std::filesystem::remove(base + extension);
}
BENCHMARK(thermal_process)->Unit(benchmark::kMillisecond)->UseRealTime();

const bool profiles_are_registered = [] {
    for (const std::string& name : bundled_names(workload_folder)) {
        if (name.rfind("polybench/", 0) != 0) continue;
        const std::vector<std::string> words{built("soctwin"), "profile", name};
        benchmark::RegisterBenchmark(("profile/" + name).c_str(), process, words)
            ->Unit(benchmark::kSecond)
            ->Iterations(1)
            ->UseRealTime();
    }
    return true;
}();

BENCHMARK_CAPTURE(process, empty, {"true"})->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(process, simulate, {built("simulate"), "exynos5422"})->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(process, soctwin, {built("soctwin"), "simulate", "exynos5422"})
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK(traced_process)->Arg(300)->Arg(3000)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace soctwin
