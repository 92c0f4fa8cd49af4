#pragma once

#include "calibration/compare/timeline.hpp"
#include "calibration/fit/board_log.hpp"
#include "calibration/fit/fitted_value.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin {

/// Fits, in `platform`, each memory's latency, bandwidth and contention, and how many reads each core streams at
/// once, to the captures of the latency and stream experiments.
FittedValues fit_memory(Platform& platform, const std::vector<BoardLog>& logs, const FitScope& scope);

/// Few boards can log their memory's traffic, but that of a stream capture is known. Other logs' lines stay as they
/// are.
void add_stream_traffic(const Platform& platform, const BoardLog& log, Timeline& line);

}  // namespace soctwin
