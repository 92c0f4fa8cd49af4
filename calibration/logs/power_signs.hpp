#pragma once

#include "calibration/logs/log_table.hpp"

namespace soctwin::logs {

/// While a charger supplies the board, a battery's current and power say nothing of the board's, so they are missing.
void leave_out_charging(LogTable& table);

/// Makes what the board draws positive in each current and power. Error codes and charging become missing.
/// Throws an InputError where either sign could be the board's.
void settle_signs(LogTable& table);

}  // namespace soctwin::logs
