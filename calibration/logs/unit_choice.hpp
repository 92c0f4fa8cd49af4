#pragma once

#include "calibration/logs/log_table.hpp"

namespace soctwin::logs {

/// Rescales each column whose format lists several units to the one that its values show.
/// Throws an InputError where none fits, or nothing decides between two.
void choose_units(LogTable& table);

}  // namespace soctwin::logs
