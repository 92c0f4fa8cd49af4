#pragma once

#include "common/scenario_document.hpp"
#include "common/yaml/reader.hpp"
#include "sim/engine/simulate.hpp"
#include "tests/support/platforms.hpp"
#include "tests/support/support.hpp"

namespace soctwin::test {

using Settings = std::vector<std::string>;

inline Scenario scenario_with(const std::string& file, const Settings& settings) {
    const yaml::Node document = load_scenario_document(file, parse_overrides(settings));
    return read_scenario(yaml::Value{document});
}

/// See the two fixture files for the numbers that the expectations are worked out from.
inline Scenario synthetic(const Settings& settings = {}) {
    return scenario_with(source_dir() / "tests/fixtures/synthetic-scenario.yaml", settings);
}

inline constexpr DeviceId synthetic_cpu{0};
inline constexpr DeviceId synthetic_gpu{1};
inline constexpr ClockId synthetic_cpu_clock{0};

inline Scenario exynos(const Settings& settings = {}) { return scenario_with("exynos5422", settings); }

}  // namespace soctwin::test
