#pragma once

#include "calibration/validate/check_group.hpp"

// The Raspberry Pi's heat, from the curves of N. Schlömer's stressberry: 150 s idle, 300 s of stress, 150 s idle.
namespace soctwin::pi {

inline constexpr const char* board_name = "raspberry-pi-3b-plus";
inline constexpr const char* data_set = "rpi-stressberry";

CheckGroup heat_checks();

/// The thermal values of the board's file, by key, fitted to the whole of the one curve of a 3 B+.
std::vector<std::pair<std::string, yaml::Node>> fit_shipped_heat(const Platform& board,
                                                                 const std::filesystem::path& data);

/// The log that `fit_shipped_heat` reads.
std::filesystem::path shipped_curve(const std::filesystem::path& data);

}  // namespace soctwin::pi
