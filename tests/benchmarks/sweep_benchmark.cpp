#include "common/files/bundle.hpp"
#include "tests/benchmarks/process.hpp"

namespace soctwin {
namespace {

/// The arguments are the workers, and the points of a sample of the same space; 0 for its grid.
void sweep(benchmark::State& state) {
    const auto output = std::filesystem::temp_directory_path() / ("soctwin-" + std::to_string(getpid()) + ".csv");
    std::vector<std::string> words{built("soctwin"),
                                   "sweep",
                                   bundle_root() / "configs/sweeps/syrk-1680.yaml",
                                   "-o",
                                   output,
                                   "-j",
                                   std::to_string(state.range(0))};
    if (state.range(1) > 0) words.insert(words.end(), {"--samples", std::to_string(state.range(1))});
    process(state, words);
    std::filesystem::remove(output);
    const auto points = static_cast<double>(state.range(1) > 0 ? state.range(1) : 1680);
    state.counters["points"] = benchmark::Counter{points, benchmark::Counter::kIsIterationInvariantRate};
}
BENCHMARK(sweep)->Args({1, 0})->Args({2, 0})->Args({2, 100'000})->Unit(benchmark::kSecond)->UseRealTime();

/// The whole command, baselines included.
void optimize(benchmark::State& state, const std::string& devices) {
    const std::vector<std::string> workloads = bundled_names(workload_folder);
    std::vector<std::string> polybench;
    for (const std::string& name : workloads) {
        if (name.rfind("polybench/", 0) == 0) polybench.push_back(name);
    }
    const std::string& workload = polybench.at(static_cast<std::size_t>(state.range(0)));
    state.SetLabel(workload);
    process(state, {built("soctwin"), "optimize", "exynos5422", "--workload", workload, "--devices", devices});
}
BENCHMARK_CAPTURE(optimize, two, "big,gpu")
    ->DenseRange(0, 12)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(optimize, three, "little,big,gpu")
    ->DenseRange(0, 12)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();

}  // namespace
}  // namespace soctwin
