#include <fmt/core.h>

#include <algorithm>

#include "calibration/validate/policy_checks.hpp"
#include "common/text/strings.hpp"
#include "sim/optimize/classify.hpp"

namespace soctwin {
namespace {

/// From Table I of F. Zhang et al., for the Rodinia program that each of our kernels is written after.
constexpr std::array<std::pair<const char*, CorunClass>, 6> published_classes{
    {{"kmeans", CorunClass::corun_friendly},
     {"gaussian", CorunClass::corun_friendly},
     {"hotspot", CorunClass::gpu_dominant},
     {"pathfinder", CorunClass::gpu_dominant},
     {"nearest-neighbours", CorunClass::cpu_dominant},
     {"bfs", CorunClass::performance_similar}}};

std::vector<Figure> compute(const Subject& subject) {
    const Platform board = subject.platform("a10-7850k");
    double disagreements = 0;
    double not_gpu_dominant = 0;
    std::vector<std::string> notes;
    for (const auto& [kernel, published] : published_classes) {
        const SplitRuns runs = run_splits(default_scenario(board, load_workload(std::string{"rodinia/"} + kernel)));
        SplitTimes times;
        std::transform(runs.begin(), runs.end(), times.begin(), [](const Result& run) { return run.time; });
        const Classification found = classify(times);
        disagreements += found.kind != published ? 1 : 0;
        not_gpu_dominant += published != CorunClass::gpu_dominant ? 1 : 0;
        notes.push_back(fmt::format(
            "{} is {} ({:.2f}, {:+.2f}), {}", kernel, name_of(found.kind), found.corun_indicator,
            found.device_indicator,
            found.kind == published ? "as published" : fmt::format("but was published as {}", name_of(published))));
    }
    const auto count = static_cast<double>(published_classes.size());
    return {{disagreements / count, not_gpu_dominant / count, join(notes, "; ")}};
}

}  // namespace

CheckGroup corun_class_checks() {
    return {{{"a10/corun-classes",
              "Not fitted. The share of our six Rodinia-like kernels whose class on the A10-7850K differs from that of "
              "Zhang et al., "
              "who ran Rodinia's own code",
              Check::Unit::fraction,
              {},
              "always GPU-dominant, the paper's commonest class"}},
            {},
            compute};
}

}  // namespace soctwin
