#pragma once

#include "calibration/compare/timeline.hpp"

namespace soctwin {

/// A power monitor averages, and reports late. This is the delay at which the changes of the rail that draws most
/// best follow those of its load; absent if they do not. It uses no temperature. Of `line`, it needs the axis,
/// and each rail's load and clock.
std::optional<Seconds> find_power_delay(const Platform& platform, const Trace& trace, const Timeline& line);

}  // namespace soctwin
