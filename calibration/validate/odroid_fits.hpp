#pragma once

#include <filesystem>

#include "calibration/fit/board_fit.hpp"

// The fits of the Odroid boards to public logs, shared by the refit and by the held-out checks.
namespace soctwin::odroid {

inline constexpr const char* xu3_data_set = "xu3-blanco-rails";
inline constexpr const char* xu4_data_set = "xu4-blanco-throttle";

/// Every file of a data set, named by its path within the set.
std::vector<BoardLog> read_data_set(const std::filesystem::path& data, const std::string& name);

/// A board's document with each value that its logs determine put back to a prior that has not seen them.
yaml::Node unfitted(yaml::Node board, const std::string& name);

/// The A15's power, from Powmon's table and the XU3's rail logs, whose programs' activity is fitted too.
FittedValues fit_a15_power(const yaml::Node& xu3, const std::filesystem::path& data);

/// The A7's power, from the only rail logs that load it.
FittedValues fit_a7_power(const yaml::Node& xu3, const std::filesystem::path& data);

/// The XU3's thermal network, with the Parboil logs of a second board for the GPU's part in it.
FittedValues fit_xu3_heat(const yaml::Node& xu3, const std::filesystem::path& data);

/// The XU4's idle power, cooling, sensor offsets and load. Its die is the XU3's, and its trips stay as published.
BoardFit fit_xu4(const yaml::Node& xu4, std::vector<BoardLog> logs);

}  // namespace soctwin::odroid
