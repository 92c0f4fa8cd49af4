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
    /// With one, a board whose temperature cannot be read gets no load.
    std::optional<Celsius> stop_at;
    MappingOverrides mapping;
    /// Where the bridge's own threads run.
    CpuList host_cpus;
    bool keeps_clocks = false;
    /// A planned campaign leaves alone the clocks that this user may not set.
    bool skips_locked_clocks = false;
    /// For a dry run, which must change nothing.
    bool only_looks = false;
    Notify notify = [](const std::string&) {};
};

/// The board that a platform's hints and the user's describe.
Board find_board(const PlatformMap& platform, const RigOptions& options);

/// A board under measurement: its sensors being watched, and its settings, which are restored at the end.
class Rig {
public:
    /// First takes back what a killed bridge left, which would spoil any measurement.
    Rig(PlatformMap platform_map, RigOptions rig_options);

    /// Switches on the sensors that need it, and tells of those that cannot be read.
    void prepare_sensors();
    /// Returns what was set.
    ClockRequests set_clocks(ClockRequests requests, const std::vector<std::string>& working_devices);
    /// Idles, with the fan at full speed, until the hottest sensor is down to `target` or `limit` has passed.
    /// If it is not, returns how warm it still is, for the capture's `not_cooled`.
    std::optional<std::string> cool_down(Celsius target, Seconds limit);
    /// The same after the guard has stopped a load, until there is room for another. Throws a RunError if there is
    /// none.
    void recover_from_overheating(Seconds limit);
    /// Call it before any load. Throws a RunError if the board should be guarded and cannot be.
    void check_guard();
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

private:
    bool cool_until(const std::function<bool()>& is_cool, Seconds limit);
};

}  // namespace soctwin::bridge
