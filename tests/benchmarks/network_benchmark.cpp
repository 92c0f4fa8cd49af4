// DenseNet-121, from $SOCTWIN_DATA, as whole processes. It should simulate in 200 ms, and be mapped in 5 s.
#include <cstdlib>

#include "tests/benchmarks/process.hpp"

namespace soctwin {
namespace {

void densenet(benchmark::State& state, std::vector<std::string> words) {
    const char* data = std::getenv("SOCTWIN_DATA");
    if (data == nullptr) return state.SkipWithError("it needs $SOCTWIN_DATA/onnx-light");
    words.front() = built(words.front());
    words.insert(words.end(), {"--platform", "phone", "--set", "workload.precision=int8", "--workload",
                               std::string{data} + "/onnx-light/light_densenet121.onnx"});
    process(state, words);
}

BENCHMARK_CAPTURE(densenet, simulate, {"simulate"})->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(densenet, latency, {"soctwin", "optimize"})->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(densenet, throughput, {"soctwin", "optimize", "--objective", "throughput"})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace soctwin
