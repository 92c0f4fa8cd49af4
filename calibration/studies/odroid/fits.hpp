#pragma once

#include <filesystem>

#include "calibration/compare/compare.hpp"
#include "calibration/fit/board_fit.hpp"

// The fits of the Odroid boards to public logs, shared by the refit and by the held-out checks.
namespace soctwin::odroid {

/// Every file of a data set, named by its path within the set.
std::vector<BoardLog> read_data_set(const std::filesystem::path& data, const std::string& name);

/// The clock that the XU4's logs are taken to have asked for while the A15 was busy.
inline constexpr Hertz xu4_top_clock = megahertz(2000);

/// How each board's logs drive its twin: the XU3's by their measured power, and the XU4's by their load.
CompareOptions xu3_compare_options();
CompareOptions xu4_compare_options();

/// A board's document with each value that its logs determine put back to a prior that has not seen them.
yaml::Node reset_to_priors(yaml::Node board, const std::string& name);

/// The keys of the XU3's heat that its logs determine.
std::vector<std::string> xu3_heat_keys(const yaml::Node& xu3);

/// The A15's power, from Powmon's table and the XU3's rail logs, whose programs' activity is fitted too.
FittedValues fit_a15_power(const yaml::Node& xu3, const std::filesystem::path& data);

/// The A7's power, from the only rail logs that load it.
FittedValues fit_a7_power(const yaml::Node& xu3, const std::filesystem::path& data);

/// The XU3's thermal network, with the Parboil logs of a second board for the GPU's part in it.
FittedValues fit_xu3_heat(const yaml::Node& xu3, const std::filesystem::path& data);

/// The XU4's idle power, cooling, sensor offsets and load. Its die is the XU3's, and its trips stay as published.
BoardFit fit_xu4(const yaml::Node& xu4, std::vector<BoardLog> logs);

}  // namespace soctwin::odroid
