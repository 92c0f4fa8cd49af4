#pragma once

#include <unordered_map>

#include "platform-models/power/device_power.hpp"
#include "sim/runtime/launch_set.hpp"
#include "sim/runtime/program.hpp"

namespace soctwin {

/// What some launches take when they run one after another.
struct Work {
    double time_s = 0;
    /// The part of that in which the host enqueues and moves data.
    double host_s = 0;
    /// The host's work beside the kernels.
    double feed_s = 0;
    PerDevice<double> busy_s;
    /// What the work costs beyond idling.
    PerDevice<double> energy_j;

    explicit Work(std::size_t devices) : busy_s(devices), energy_j(devices) {}
    void add(const Work& other, double factor = 1);
};

/// By how much each device is slower in a run than in the forecast, as under throttling. Empty for not at all.
using Slowdown = PerDevice<double>;

/// Works out launches without events, in about a microsecond each. It has DRAM contention, but no heat and no
/// governors. It tells a search which runs are worth simulating, and is never shown as a result.
class WorkForecast {
public:
    /// It starts at the scenario's clocks. The program must outlive it.
    explicit WorkForecast(const Program& program);

    const Scenario& scenario() const { return program_.scenario(); }
    void set_clocks(const ClockPoints& points);
    /// At the present clocks.
    const PerDevice<DevicePower>& powers() const { return powers_; }

    Work of(const LaunchSet& launches, const Shares& shares, const Slowdown& slowdown = {});

private:
    /// One device, while a given set of devices works on one launch.
    struct Pace {
        double waves_per_s = 0;
        /// Switching and DRAM transfer, per work-group.
        double group_j = 0;
    };

    /// One device's part of the launch that is being worked out.
    struct OpenPart {
        DeviceId device;
        std::size_t cores = 0;
        double waves_left = 0;
        double groups_per_wave = 0;
        double latency_s = 0;
        double slowdown = 1;
        /// Uneven work ends with these waves on fewer cores.
        std::size_t tail_cores = 0;
        double tail_waves = 0;
    };

    Hertz frequency_of(DeviceId device) const;
    std::uint64_t key_of(std::size_t launch) const;
    const PerDevice<Pace>& paces(std::size_t launch);
    void open_parts(std::size_t launch, const Shares& shares, const Slowdown& slowdown);
    double transfer_s(std::size_t launch);
    void add_launch(LaunchRuns launch, Work& work);
    void add_commands(const LaunchSet& launches, const Shares& shares, Work& work) const;

    const Program& program_;
    const Platform& platform_;
    MemorySystem memories_;
    ClockPoints points_;
    PerDevice<DevicePower> powers_;
    std::vector<OpenPart> parts_;
    /// By launch and set of devices.
    std::unordered_map<std::uint64_t, PerDevice<Pace>> paces_;
    PerDevice<Pace> paces_in_tail_;
    /// By a workload's first launch and set of devices, and then by launch.
    std::unordered_map<std::uint64_t, std::vector<double>> transfers_s_;
};

/// The slowdown with which `work_with` gives each device the busy time that a run showed.
Slowdown learn_slowdown(const PerDevice<double>& busy_s, const std::function<Work(const Slowdown&)>& work_with);

}  // namespace soctwin
