#pragma once

#include "calibration/logs/log.hpp"
#include "common/error.hpp"

namespace soctwin::logs {

/// Whether any sensor of that kind could truly read the value.
bool is_plausible(ChannelKind kind, double value);

/// Removes and counts the samples that are faults of the sensor. Throws an InputError where a
/// whole channel is so far out that its unit must be wrong. `has_drop_outs`: whether a silent meter reads 0 W.
void reject_sensor_faults(Trace& trace, bool has_drop_outs, const Place& place, LogNotes& notes);

}  // namespace soctwin::logs
