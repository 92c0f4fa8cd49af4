#pragma once

#include "calibration/validate/check_group.hpp"
#include "calibration/validate/optic_board_fit.hpp"

// D. Wahast da Costa's runs of Polybench on the Mali at each of its seven clocks.
namespace soctwin::mali {

inline constexpr const char* data_set = "xu3-polybench-opencl";
inline constexpr const char* board_name = "odroid-xu3-cooled";

/// Time and power at the five inner clocks, from a fit at the two ends.
CheckGroup sweep_checks();

/// The GPU's power constants from that same fit.
std::vector<optic::FittedKey> fit_power(const Platform& board, const std::filesystem::path& data);

}  // namespace soctwin::mali
