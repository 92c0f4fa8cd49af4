#pragma once

#include "calibration/fit/board_fit.hpp"

namespace soctwin {

/// Replays the logs on the twin as it would be written, in the way that `compare` does, and on its start. Reverts
/// as few stages of the fit as it takes for no temperature, clock or power to be further from the logs than before.
void revert_if_worse(BoardFit& fit, const std::vector<BoardLog>& logs);

}  // namespace soctwin
