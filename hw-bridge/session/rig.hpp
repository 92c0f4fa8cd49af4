#pragma once

#include "hw-bridge/session/clock_requests.hpp"
#include "hw-bridge/session/device_mapping.hpp"
#include "hw-bridge/session/monitor.hpp"

namespace soctwin::bridge {

inline constexpr yaml::Range sampling_periods{1e-3, 10};
/// Readings from 125 C up are rejected as faults, so a higher limit would never be reached.
inline constexpr yaml::Range stop_temperatures{0, 120};

struct RigOptions {
    fs::path root = "/";
    /// These outrank the platform's.
    std::vector<NameRule> channel_names;
    SensorOptions sensors;
    Seconds period{0.1};
    /// Below the critical trips of the Exynos boards, and above where they throttle.
    Celsius stop_at{105};
    MappingOverrides mapping;
    /// Where the bridge's own threads run.
    CpuList host_cpus;
    bool keeps_clocks = false;
    Notify notify = [](const std::string&) {};
};

/// The board that a platform's hints and the user's describe.
Board find_board(const PlatformMap& platform, const RigOptions& options);

/// A board under measurement: its sensors being watched, and its settings, which are restored at the end.
class Rig {
public:
    Rig(PlatformMap platform_map, RigOptions rig_options);

    /// Switches on the sensors that need it, and tells of those that cannot be read.
    void prepare_sensors();
    /// Returns what was set.
    ClockRequests set_clocks(ClockRequests requests, const std::vector<std::string>& working_devices);
    /// Idles, with the fan at full speed, until the hottest sensor is down to `target` or `limit` has passed.
    /// If it is not, returns how warm it still is, for the capture's `not_cooled`.
    std::optional<std::string> cool_down(Celsius target, Seconds limit);
    /// For loads: they go in pieces, so that they can stop when the board overheats.
    ExecutionOptions guarded(ExecutionOptions execution);

    const RigOptions options;
    const PlatformMap platform;
    const Board board;
    const DeviceMapping mapping;
    const Clocks clocks;
    Settings settings;
    Sensors sensors;
    Monitor monitor;
};

}  // namespace soctwin::bridge
