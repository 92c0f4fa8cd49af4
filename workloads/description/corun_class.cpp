#include "workloads/description/corun_class.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace soctwin {
namespace {

constexpr double friendly_below = 0.85;
constexpr double dominant_beyond = 0.4;

}  // namespace

std::string_view name_of(CorunClass kind) {
    constexpr std::array<std::string_view, 4> names{"co-run-friendly", "gpu-dominant", "cpu-dominant",
                                                    "performance-similar"};
    return names.at(static_cast<std::size_t>(kind));
}

Classification classify(const SplitTimes& times) {
    const Seconds better_alone = std::min(times.front(), times.back());
    Classification result{*std::min_element(times.begin(), times.end()) / better_alone,
                          (times.back() - times.front()) / better_alone};
    if (result.corun_indicator < friendly_below) {
        result.kind = CorunClass::corun_friendly;
    } else if (std::abs(result.device_indicator) > dominant_beyond) {
        result.kind = result.device_indicator > 0 ? CorunClass::gpu_dominant : CorunClass::cpu_dominant;
    }
    return result;
}

std::string indicators_text(const Classification& found) {
    return fmt::format(
        "Co-run indicator  {0:5.2f}  friendly below {2}\n"
        "Device indicator  {1:5.2f}  GPU-dominant above {3}, CPU-dominant below -{3}\n",
        found.corun_indicator, found.device_indicator, friendly_below, dominant_beyond);
}

}  // namespace soctwin
