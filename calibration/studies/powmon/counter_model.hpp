#pragma once

#include <filesystem>
#include <string>

#include "calibration/validate/check_group.hpp"

// The A15's power from its performance counters, on the runs of M. Walker et al.'s Powmon.
namespace soctwin::powmon {

/// Below the bundle's root.
inline constexpr const char* shipped_model_path = "configs/counter-models/exynos5422-a15.yaml";

/// Powmon's table in a folder of data sets.
std::filesystem::path table_path(const std::filesystem::path& data);

/// The text of the shipped model's file, fitted afresh.
std::string refit_shipped_model(const std::filesystem::path& data);

/// The error of such a model on workloads that it was not fitted to.
CheckGroup counter_checks();

}  // namespace soctwin::powmon
