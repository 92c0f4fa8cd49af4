#pragma once

#include <limits>
#include <optional>
#include <string>

#include "calibration/compare/signals.hpp"
#include "common/trace/channel_names.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin {

/// The channels that have no device or sensor in a platform.
inline constexpr const char* fan_channel = "fan";
inline constexpr const char* ambient_channel = "ambient";

/// Measured temperature up to here may set a prediction's initial state.
inline constexpr Seconds start_window{2};

struct RailTimeline {
    /// Empty if it was not measured.
    Series power_w;
    /// The operating point nearest the logged clock, or else the logged voltage, or else the top one.
    std::vector<std::size_t> point;
    bool has_clock = false;
    /// As measured, or else the operating point's.
    Series voltage_v;
    bool has_voltage = false;
    /// The sum of its cores' utilizations; empty if none was logged.
    Series busy_cores;
};

/// A log on one time axis, indexed as a platform is. Step k is the stretch that ends at `time_s[k]`.
/// A series that the log lacks is empty.
struct Timeline {
    Series time_s;
    /// Per sensor. A missing reading is NaN.
    std::vector<Series> readings_c;
    PerClock<RailTimeline> rails;
    /// By core.
    PerDevice<std::vector<Series>> utilization;
    Series board_w;
    Series traffic_bytes_per_s;
    Series fan_duty;
    /// From the start window, if the log has a thermometer in the air.
    std::optional<Celsius> ambient;
    /// How late the rails' meters are against the load, where the log shows it. Power is moved back by it.
    std::optional<Seconds> power_delay;

    /// A simulated trace holds the reading from before each sample, at known times. A board's phase is unknown.
    bool is_simulated = false;
    /// What only a simulated trace states.
    StartState start;
    bool may_throttle = true;
    /// A busy core's switching.
    PerDevice<Series> activity;

    std::size_t steps() const { return time_s.size(); }
    bool has_readings() const;
    bool has_power() const;
    bool has_load() const;
    /// How many steps end within `window` of the first.
    std::size_t steps_within(Seconds window) const;
};

struct TimelineOptions {
    /// A longer log is thinned: rates are averaged, and levels are sampled.
    std::size_t most_steps = std::numeric_limits<std::size_t>::max();
    /// For a log that does not show its own.
    Seconds power_delay;
};

/// The axis is that of the best-sampled sensor, or without sensors of the longest channel.
/// The trace must have a channel.
Timeline make_timeline(const Platform& platform, const Trace& trace, const TimelineOptions& options = {});

/// The device that states that clock, whose power model stands for the rail.
const Device& owner_of(const Platform& platform, ClockId clock);

}  // namespace soctwin
