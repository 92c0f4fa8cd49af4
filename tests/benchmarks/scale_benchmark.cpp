// Whole commands on a workload, and on one of ten times the size.

#include <fmt/core.h>

#include "tests/benchmarks/process.hpp"
#include "tests/support/support.hpp"

namespace soctwin {
namespace {

std::string applications(std::int64_t count) {
    std::string text = "scheduler: earliest-finish\napplications:\n";
    for (std::int64_t i = 0; i < count; ++i)
        text += fmt::format("  a{}: {{frames: 20, rate: 10 Hz, tasks: {{t: {{host_cycles: 1e4}}}}}}\n", i);
    return text;
}

std::string balanced_applications(std::int64_t count) {
    std::string text = "applications:\n";
    for (std::int64_t i = 0; i < count; ++i) {
        text += fmt::format(
            "  a{}: {{tasks: {{t: {{workload: {{launches: [{{kernel: k, global: [4096], local: [64], "
            "demand: {{flops: {}}}}}]}}}}}}}}\n",
            i, 1000 + i);
    }
    return text;
}

std::string launches(std::int64_t count) {
    std::string text = "launches:\n";
    for (std::int64_t i = 0; i < count; ++i)
        text += fmt::format("  - {{kernel: k{}, global: [4096], local: [64], demand: {{flops: {}, loads: 3}}}}\n", i,
                            1000 + i % 200);
    return text;
}

void scale(benchmark::State& state, std::string (*workload)(std::int64_t), std::vector<std::string> words) {
    const test::Scratch scratch;
    words.insert(words.begin(), built("soctwin"));
    words.insert(words.end(),
                 {"--platform", "odroid-xu3", "--workload", scratch.write("w.yaml", workload(state.range(0)))});
    process(state, words);
}

void tenfold(benchmark::internal::Benchmark* each) {
    each->Arg(200)->Arg(2000)->Iterations(1)->Unit(benchmark::kMillisecond)->UseRealTime();
}

BENCHMARK_CAPTURE(scale, simulate_applications, applications, {"simulate"})->Apply(tenfold);
BENCHMARK_CAPTURE(scale, simulate_balanced_applications, balanced_applications, {"simulate"})->Apply(tenfold);
BENCHMARK_CAPTURE(scale, simulate_launches, launches, {"simulate"})->Apply(tenfold);
BENCHMARK_CAPTURE(scale, optimize_applications, applications, {"optimize"})->Apply(tenfold);
BENCHMARK_CAPTURE(scale, optimize_launches, launches, {"optimize"})->Apply(tenfold);
BENCHMARK_CAPTURE(scale, optimize_per_kernel, launches, {"optimize", "--per-kernel"})->Apply(tenfold);

}  // namespace
}  // namespace soctwin
