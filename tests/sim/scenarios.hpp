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

/// Those programs of threads on the two synthetic clusters.
inline Scenario with_programs(const std::string& programs, Settings settings = {}) {
    settings.insert(settings.begin(), "workload={programs: {" + programs + "}}");
    return scenario_with(source_dir() / "tests/fixtures/synthetic-clusters.yaml", settings);
}

inline constexpr DeviceId synthetic_cpu{0};
inline constexpr DeviceId synthetic_gpu{1};
inline constexpr ClockId synthetic_cpu_clock{0};

inline Scenario exynos(const Settings& settings = {}) { return scenario_with("exynos5422", settings); }

/// Every figure that a user can see.
inline std::vector<double> figures_of(const Result& result) {
    std::vector<double> figures{result.time_s, result.energy_j, static_cast<double>(result.events),
                                static_cast<double>(result.throttle_count), result.first_throttle_s.value_or(-1)};
    for (const auto& [name, device] : result.devices) {
        figures.insert(figures.end(), {device.energy_j, device.busy_s, device.contention_s, device.throttled_s,
                                       device.waiting_s, device.mean_frequency_mhz});
    }
    for (const auto& [name, sensor] : result.sensors) figures.insert(figures.end(), {sensor.peak_c, sensor.mean_c});
    return figures;
}

}  // namespace soctwin::test
