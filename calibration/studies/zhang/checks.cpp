#include "calibration/studies/zhang/checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/studies/boards.hpp"
#include "calibration/studies/study_file.hpp"
#include "common/text/strings.hpp"
#include "sim/optimize/classify.hpp"

namespace soctwin::zhang {
namespace {

/// Each kernel with its published class.
std::vector<std::pair<std::string, CorunClass>> load_classes() {
    constexpr std::array all{CorunClass::corun_friendly, CorunClass::gpu_dominant, CorunClass::cpu_dominant,
                             CorunClass::performance_similar};
    std::vector<std::string> names;
    names.reserve(all.size());
    for (const CorunClass kind : all) names.emplace_back(name_of(kind));
    const StudyFile file{"zhang", {"classes"}};
    std::vector<std::pair<std::string, CorunClass>> classes;
    for (const yaml::Value& row : file.at("classes").entries())
        classes.emplace_back(row.key(), all.at(row.one_of(names, "class")));
    return classes;
}

std::vector<Figure> compute(const Subject& subject) {
    const auto published_classes = load_classes();
    const Platform board = subject.platform(boards::a10);
    double disagreements = 0;
    double not_gpu_dominant = 0;
    std::vector<std::string> notes;
    for (const auto& [kernel, published] : published_classes) {
        const SplitRuns runs = run_splits(default_scenario(board, load_workload("rodinia/" + kernel)));
        SplitTimes times;
        std::transform(runs.begin(), runs.end(), times.begin(), [](const Result& run) { return Seconds{run.time_s}; });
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
              "Zhang et al., who ran Rodinia's own code",
              Check::Unit::fraction, std::nullopt, "always GPU-dominant, the paper's commonest class"}},
            {},
            compute};
}

}  // namespace soctwin::zhang
