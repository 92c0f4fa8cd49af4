#pragma once

#include "calibration/compare/timeline.hpp"
#include "platform-models/governors/thermal_policy.hpp"
#include "platform-models/governors/zone_polling.hpp"

namespace soctwin {

/// The level at each step of a log that records its fan; otherwise empty.
std::vector<std::size_t> recorded_fan_levels(const Thermal& thermal, const Timeline& line);

/// Runs each zone's thermal policy on its fan trips, without the event kernel. The policies make every decision; this
/// class only polls them and takes the highest level. `thermal` must outlive it.
class FanFollower {
public:
    explicit FanFollower(const Thermal& thermal);

    bool has_trips() const { return !zones_.empty(); }
    /// The level from now on. `readings_c` is per sensor, and NaN where there is none.
    std::size_t observe(Seconds now, const std::vector<double>& readings_c);

private:
    struct Zone {
        const ThermalZone* described;
        std::unique_ptr<ThermalPolicy> policy;
        std::vector<CoolingBinding> bindings;
        ZonePolling<Seconds> polling;
    };

    const Thermal& thermal_;
    std::vector<Zone> zones_;
    std::size_t level_;
};

/// The level at each step: as recorded, or else as the fan trips would answer the log's own readings.
std::vector<std::size_t> likely_fan_levels(const Thermal& thermal, const Timeline& line);

}  // namespace soctwin
