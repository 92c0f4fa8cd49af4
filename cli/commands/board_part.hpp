#pragma once

#include "api/calibration/calibrate_board.hpp"
#include "cli/report/report.hpp"

namespace soctwin::cli {

/// How many of a fit's logs its page draws.
inline constexpr std::size_t most_board_overlays = 6;

Json board_part(const api::CalibrateBoardResponse& response);

}  // namespace soctwin::cli
