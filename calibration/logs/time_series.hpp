#pragma once

#include "calibration/logs/log_table.hpp"

namespace soctwin::logs {

/// Leaves out the rows whose time is wrong, spreads those that share one, starts time at 0, and turns counts into
/// rates.
Log to_time_series(LogTable table);

}  // namespace soctwin::logs
