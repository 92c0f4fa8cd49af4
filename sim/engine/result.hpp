#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform-models/description/device.hpp"
#include "platform-models/systemc/run_status.hpp"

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
    /// If not, `energy` is 0 for want of a model.
    bool has_power = true;
};

struct RailResult {
    std::string name;
    Joules energy;
    /// Whether all of its devices have.
    bool has_power = true;
};

/// Of the sensor's readings, with their period and steps.
struct SensorResult {
    std::string name;
    Celsius peak;
    Celsius mean;
};

/// What held the run back most.
struct Limit {
    enum class Kind { compute, memory, throttling, contention, imbalance, overhead, stopped, arrivals };

    Kind kind = Kind::compute;
    std::string device;
    /// One line for the user.
    std::string text;
};

std::string_view name_of(Limit::Kind kind);

/// One task of a task graph, over all frames.
struct TaskResult {
    std::string name;
    /// Means per frame: from its first job's start to its end, and from being ready to that start.
    Seconds running;
    Seconds queued;
    /// Work-groups by processor.
    std::vector<std::uint64_t> work_groups;
};

struct FrameResult {
    Seconds arrival;
    Seconds latency;
};

/// One step of the chain of tasks that decided a frame's end. Times count from the frame's arrival.
struct PathStep {
    std::string task;
    Seconds ready;
    Seconds start;
    Seconds end;
};

struct ApplicationResult {
    std::string name;
    /// Those that finished, in order of arrival.
    std::vector<FrameResult> frames;
    std::optional<Seconds> deadline;
    std::uint64_t missed_deadlines = 0;
    Hertz throughput;
    std::vector<TaskResult> tasks;
    /// Of the slowest frame.
    std::vector<PathStep> critical_path;

    /// By nearest rank; `share` is from 0 to 1.
    Seconds latency_percentile(double share) const;
};

struct Result {
    RunStatus status;
    /// These count up to where the run stopped, and over the devices that state their power. Users are shown
    /// `whole_time` and `whole_energy`.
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
    /// Empty unless the workload is a task graph.
    std::vector<ApplicationResult> applications;

    Watts mean_power() const { return time > Seconds{} ? energy / time : Watts{}; }
    bool is_finished() const { return status.outcome == Outcome::completed; }
    /// Absent if the run did not finish.
    std::optional<Seconds> whole_time() const;
    /// Also absent if a processor states no power. A memory that states none is taken to lie outside the rails.
    std::optional<Joules> whole_energy() const;
    std::optional<Joules> whole_energy(const DeviceResult& device) const;
    std::optional<Joules> whole_energy(const RailResult& rail) const;
    /// The hottest sensor's; absent if there is none.
    std::optional<Celsius> peak() const;
    /// Throws std::out_of_range if there is none of that name.
    const DeviceResult& device(std::string_view name) const;
    const SensorResult& sensor(std::string_view name) const;
};

Limit find_limit(const Result& result);

}  // namespace soctwin
