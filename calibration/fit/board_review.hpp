#pragma once

#include "calibration/fit/board_fit.hpp"

namespace soctwin {

/// Replays the logs on the twin as it would be written, in the way that `compare` does, and on its start. Takes
/// back the fewest stages of the fit with which none of its temperatures, clocks and power is further from the logs.
void take_back_what_is_worse(BoardFit& fit, const std::vector<BoardLog>& logs);

}  // namespace soctwin
