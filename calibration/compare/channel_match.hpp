#pragma once

#include "common/trace/trace.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin {

/// The trace under the platform's names. A log's only thermometer is a platform's only sensor, whatever each is
/// called. Power and temperature channels that the platform has no place for are named in `warnings`. So are long
/// silences of a meter, and the trace ends where one falls silent for good.
Trace match_channels(const Platform& platform, Trace trace, const std::string& log_name,
                     std::vector<std::string>& warnings);

}  // namespace soctwin
