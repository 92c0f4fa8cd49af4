#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform-models/description/device.hpp"
#include "platform-models/run_status.hpp"

namespace soctwin {

struct DeviceResult {
    std::string name;
    DeviceKind kind = DeviceKind::cpu;
    Joules energy;
    /// A memory's `busy` is the time that its traffic would take at full bandwidth.
    TimeAccount time;
    /// The part of `time.busy` that was not the host's work.
    Seconds in_kernels;
    Seconds waiting;
    std::uint64_t work_groups = 0;
    /// Of all the work-groups that ran.
    double share = 0;
    Hertz mean_frequency;
    Seconds throttled;
};

struct RailResult {
    std::string name;
    Joules energy;
};

/// Of the sensor's readings, with their period and steps.
struct SensorResult {
    std::string name;
    Celsius peak;
    Celsius mean;
};

/// What held the run back most.
struct Limit {
    enum class Kind { compute, memory, throttling, contention, imbalance, overhead, stopped };

    Kind kind = Kind::compute;
    std::string device;
    /// One line for the user.
    std::string text;
};

std::string_view name_of(Limit::Kind kind);

struct Result {
    RunStatus status;
    Seconds time;
    Joules energy;
    Seconds host_time;
    Bytes dram_traffic;
    std::vector<DeviceResult> devices;
    std::vector<RailResult> rails;
    std::vector<SensorResult> sensors;
    /// Over all clocks.
    std::optional<Seconds> first_throttle;
    std::uint64_t throttle_count = 0;
    /// Per processor, as given or as balanced; empty for a dynamic or guided split.
    std::vector<double> shares;

    Watts mean_power() const { return time > Seconds{} ? energy / time : Watts{}; }
    /// The hottest sensor's; absent if there is none.
    std::optional<Celsius> peak() const;
    /// Throws std::out_of_range if there is none of that name.
    const DeviceResult& device(std::string_view name) const;
    const SensorResult& sensor(std::string_view name) const;
};

Limit find_limit(const Result& result);

}  // namespace soctwin
