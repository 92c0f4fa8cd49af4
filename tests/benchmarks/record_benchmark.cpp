// A program of many launches: bare, recorded, profiled and simulated. Memory should not grow with their number, and
// 100,000 should be profiled in a minute.
#include "tests/benchmarks/process.hpp"
#include "tests/support/support.hpp"

namespace soctwin {
namespace {

using Words = std::vector<std::string>;

Words program_of(const benchmark::State& state) { return {built("whole_app"), "loop", std::to_string(state.range(0))}; }

Words recording(const benchmark::State& state, const test::Scratch& scratch) {
    Words words{built("soctwin-bridge"), "record", "-o", scratch.path("app"), "--"};
    for (const std::string& word : program_of(state)) words.push_back(word);
    return words;
}

Words profiling(const test::Scratch& scratch) {
    return {built("soctwin"), "profile", scratch.path("app/workload.yaml"), "-o", scratch.path("p.yaml")};
}

void launches_bare(benchmark::State& state) { process(state, program_of(state)); }

void launches_recorded(benchmark::State& state) {
    const test::Scratch scratch;
    process(state, recording(state, scratch));
    state.counters["workload_bytes"] =
        static_cast<double>(std::filesystem::file_size(scratch.path("app/workload.yaml")));
}

void launches_profiled(benchmark::State& state) {
    const test::Scratch scratch;
    test::run(recording(state, scratch));
    process(state, profiling(scratch));
}

void launches_simulated(benchmark::State& state) {
    const test::Scratch scratch;
    test::run(recording(state, scratch));
    test::run(profiling(scratch));
    process(state,
            {built("simulate"), "--platform", "odroid-xu3", "--workload", scratch.path("p.yaml"), "--split", "gpu=1"});
}

void by_launches(benchmark::internal::Benchmark* each) {
    each->Arg(10'000)->Arg(100'000)->Arg(1'000'000)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
}

BENCHMARK(launches_bare)->Apply(by_launches);
BENCHMARK(launches_recorded)->Apply(by_launches);
BENCHMARK(launches_profiled)->Apply(by_launches);
BENCHMARK(launches_simulated)->Apply(by_launches);

}  // namespace
}  // namespace soctwin
