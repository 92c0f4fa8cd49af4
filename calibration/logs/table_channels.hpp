#pragma once

#include "calibration/logs/log_table.hpp"

namespace soctwin::logs {

/// Makes each column one channel: settles its name, unit and sign, and turns currents into power.
void settle_channels(LogTable& table, RowsAre rows);

}  // namespace soctwin::logs
