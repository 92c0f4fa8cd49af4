#pragma once

#include <vector>

#include "calibration/logs/log.hpp"
#include "calibration/logs/log_format.hpp"

namespace soctwin::logs {

/// Reports each frequency channel that the voltage of the same name contradicts. One that is stuck is
/// replaced from the rail's table, and left empty where no table knows the voltage.
void check_clocks(Trace& trace, const std::vector<ClockTable>& tables, const Place& place, LogNotes& notes);

}  // namespace soctwin::logs
