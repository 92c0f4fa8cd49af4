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

/// Such as "1400 MHz", as clocks are written in platforms and campaigns.
std::string megahertz_text(Hertz frequency);

/// Reads `frequency` and `governor`. With a platform, names and frequencies must be its own.
ClockRequests read_clock_requests(const yaml::Fields& fields, const PlatformMap& platform);

/// The twin runs a clock that a scenario leaves out at its top, so the board's clocks of `devices` are too. So are
/// the memories', where the kernel lets them be set. With `skips_locked` that holds for every clock.
void add_top_clocks(ClockRequests& requests, const std::vector<std::string>& devices, const PlatformMap& platform,
                    const Clocks& clocks, bool skips_locked);

/// The requests at the board's own operating points. Throws an InputError for one that the board cannot meet.
/// A device with one operating point runs at it, so it needs no clock that can be set.
ClockRequests checked(ClockRequests requests, const PlatformMap& platform, const Clocks& clocks);

/// `requests` have been checked.
void apply(const ClockRequests& requests, const Clocks& clocks, Settings& settings);

/// Those of the board's points that the platform's device has too, as the platform writes them. Rising.
std::vector<Hertz> common_points(const MappedDevice& device, const ClockControl& clock);

}  // namespace soctwin::bridge
