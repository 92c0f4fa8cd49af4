#pragma once

#include "calibration/fit/board_log.hpp"
#include "calibration/fit/fitted_value.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin {

/// Each processor's launch latency, where there are captures of the launch experiment on it.
FittedValues fit_launch_latencies(const Platform& platform, const std::vector<BoardLog>& logs, const FitScope& scope);

}  // namespace soctwin
