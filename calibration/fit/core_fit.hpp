#pragma once

#include "calibration/fit/board_log.hpp"
#include "calibration/fit/fitted_value.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin {

/// Fits, in `platform`, each processor's peak arithmetic rate to the captures of the arithmetic experiment, and what a
/// CPU loses to a miss in its first cache to those of the latency experiment within its caches.
FittedValues fit_cores(Platform& platform, const std::vector<BoardLog>& logs, const FitScope& scope);

}  // namespace soctwin
