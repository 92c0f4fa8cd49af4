#pragma once

#include "calibration/fit/board_log.hpp"
#include "calibration/fit/fitted_value.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin {

/// Each processor's link and the host's rate of merging, where captures timed such moves.
FittedValues fit_links(const Platform& platform, const std::vector<BoardLog>& logs, const FitScope& scope);

}  // namespace soctwin
