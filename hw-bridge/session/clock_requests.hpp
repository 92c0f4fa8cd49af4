#pragma once

#include "hw-bridge/control/clocks.hpp"
#include "hw-bridge/session/platform_map.hpp"

namespace soctwin::bridge {

struct ClockRequest {
    std::optional<Hertz> frequency;
    /// With one, the frequency is its ceiling.
    std::optional<std::string> governor;
    Place place;
};

/// By clock.
using ClockRequests = std::map<std::string, ClockRequest>;
using Clocks = std::map<std::string, std::unique_ptr<ClockControl>>;

/// Reads `frequency` and `governor`. With a platform, names and frequencies must be its own.
ClockRequests read_clock_requests(const yaml::Fields& fields, const PlatformMap& platform);

/// The twin runs a clock that a scenario leaves out at its top, so the board's clocks of `devices` are too.
void add_top_clocks(ClockRequests& requests, const std::vector<std::string>& devices, const PlatformMap& platform,
                    const Clocks& clocks);

/// Checks every request before it makes any change.
void apply(const ClockRequests& requests, const Clocks& clocks, Settings& settings);

}  // namespace soctwin::bridge
