#include <benchmark/benchmark.h>

#include "common/scenario_document.hpp"
#include "common/yaml/reader.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin {
namespace {

void run_phone(benchmark::State& state, const std::vector<std::string>& settings) {
    const yaml::Node document = load_scenario_document("phone", parse_overrides(settings));
    const Scenario scenario = read_scenario(yaml::Value{document});
    Result result;
    while (state.KeepRunning()) result = simulate(scenario);
    state.counters["events"] = static_cast<double>(result.events);
    state.counters["last_hz"] = result.sustained.value_or(Sustained{}).last_hz;
}

/// The game has four threads beside its jobs, whose work is divided among however many there are.
void phone_game(benchmark::State& state) {
    const std::int64_t jobs = state.range(0) - 4;
    run_phone(state, {"duration=30min", "workload.programs.jobs.threads=" + std::to_string(jobs),
                      "workload.programs.jobs.phases.0.instructions=" + std::to_string(48'000'000 / jobs),
                      "workload.programs.jobs.phases.0.dram_bytes=" + std::to_string(12'000'000 / jobs)});
}
BENCHMARK(phone_game)->Arg(16)->Arg(160)->Unit(benchmark::kMillisecond);

/// Each thread does the same however many there are, so they crowd the cores.
void phone_threads(benchmark::State& state) {
    run_phone(state, {"workload={programs: {a: {threads: " + std::to_string(state.range(0)) +
                      ", repeat: 500, phases: [{instructions: 2e7, dram_bytes: 1e5, sleep: 10 ms}]}}}"});
}
BENCHMARK(phone_threads)->Arg(16)->Arg(160)->Arg(1600)->Unit(benchmark::kMillisecond);

/// No two threads have the same traffic.
void phone_unlike_threads(benchmark::State& state) {
    std::string programs;
    for (std::int64_t i = 0; i < state.range(0); ++i) {
        programs += "p" + std::to_string(i) +
                    ": {repeat: 100, phases: [{instructions: 2e7, sleep: 10 ms, dram_bytes: " +
                    std::to_string(100'000 + 100'000 * i / state.range(0)) + "}]}, ";
    }
    run_phone(state, {"workload={programs: {" + programs + "}}"});
}
BENCHMARK(phone_unlike_threads)->Arg(16)->Arg(160)->Arg(1600)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace soctwin
