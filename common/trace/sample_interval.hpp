#pragma once

#include "common/trace/trace.hpp"

namespace soctwin {

/// Whether a sample holds since the one before it, and not until the next. A rate is the mean since the sample before.
/// A simulation reads a level before the events of its instant, so that it belongs to the same interval. A board's
/// level is known to hold only from when it was read.
inline bool ends_its_interval(ChannelKind kind, TraceOrigin origin) {
    const bool is_level =
        kind == ChannelKind::temperature || kind == ChannelKind::frequency || kind == ChannelKind::voltage;
    return !is_level || origin == TraceOrigin::simulated;
}

}  // namespace soctwin
