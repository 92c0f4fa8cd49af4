#pragma once

// What a run gives. The fields are named as in `simulate --json`, and later releases may add more at the end.
// A figure that is null there is NaN here.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace soctwin {

struct DeviceResult {
    /// NaN if the run did not finish, or if the device states no power.
    double energy_j = 0;
    /// For a memory, the time that its traffic would take at full bandwidth.
    double busy_s = 0;
    std::uint64_t work_groups = 0;
    double mean_frequency_mhz = 0;
    /// The time in which a trip held its clock under what was asked for.
    double throttled_s = 0;
    /// "cpu", "gpu", "npu" or "memory".
    std::string kind = {};
    /// Of all the work-groups that ran.
    double share = 0;
    /// The part of `busy_s` that was not the host's work.
    double kernel_s = 0;
    /// Parts of `busy_s`: lost to a capped clock, lost to other devices' traffic, waiting for DRAM, and launching.
    double throttle_loss_s = 0;
    double contention_s = 0;
    double memory_stall_s = 0;
    double launch_s = 0;
    /// Done with its part of a launch while another device was not.
    double waiting_s = 0;
    /// The host's time in copying this device's data, in merging its results and in cache maintenance.
    double transfer_s = 0;
    /// The running time of threads and of serial tasks, summed over its cores.
    double thread_s = 0;
    /// What its kernels lost to threads on the same cores.
    double sharing_s = 0;
};

/// Iterations or frames a second in a run with a `duration`: over its first tenth, over its last, and over all of it.
/// NaN if none ended.
struct Sustained {
    double first_hz = 0;
    double last_hz = 0;
    double mean_hz = 0;
};

struct ThreadResult {
    /// From time 0. NaN if it had not ended.
    double end_s = 0;
    /// On a core, and runnable while another had that core.
    double running_s = 0;
    double waiting_s = 0;
    std::uint64_t migrations = 0;
};

/// A program of threads.
struct ProgramResult {
    /// From its start to the end of its last thread, or to the end of a run with a `duration`. NaN if the run was
    /// stopped first.
    double time_s = 0;
    /// From time 0. NaN if it did not start.
    double start_s = 0;
    /// Sums over its threads, the running time by cluster.
    std::uint64_t migrations = 0;
    std::map<std::string, double> running_s = {};
    double waiting_s = 0;
    std::vector<ThreadResult> threads = {};
    std::optional<Sustained> sustained = {};
};

/// A zone's hottest trip that caps clocks, which its sensors stayed over.
struct ExceededLimit {
    std::string zone;
    double limit_c = 0;
    /// Of the longest stretch over it.
    double peak_c = 0;
    double over_s = 0;
    /// Whether its clocks were as low as the trip allows, and whether it was still so at the end.
    bool at_lowest_clocks = false;
    bool until_the_end = false;
    /// As a sentence.
    std::string text = {};
};

struct RailResult {
    /// NaN if that of any of its devices is.
    double energy_j = 0;
};

/// Of the sensor's readings, with their period and steps.
struct SensorResult {
    double peak_c = 0;
    double mean_c = 0;
};

/// One task of an application, over all frames.
struct TaskResult {
    std::string name;
    /// Means per frame: from its first job's start to its end, and from being ready to that start.
    double running_s = 0;
    double queued_s = 0;
    /// By device, for those that ran any.
    std::map<std::string, std::uint64_t> work_groups = {};
};

struct FrameResult {
    double arrival_s = 0;
    double latency_s = 0;
};

/// One task in the chain that decided a frame's end. Times count from the frame's arrival.
struct PathStep {
    std::string task;
    double ready_s = 0;
    double start_s = 0;
    double end_s = 0;
};

struct ApplicationResult {
    std::string name;
    /// Those that finished, in order of arrival.
    std::vector<FrameResult> frames;
    std::optional<double> deadline_s;
    std::uint64_t missed_deadlines = 0;
    double throughput_hz = 0;
    std::vector<TaskResult> tasks;
    /// Of the slowest frame.
    std::vector<PathStep> critical_path;
    std::optional<Sustained> sustained = {};

    /// The latency that this share of the frames stays within, by nearest rank. NaN if no frame finished.
    double latency_s(double share) const;
};

/// One layer of a network, with what is fused into it.
struct LayerResult {
    std::string name;
    /// Its leading operator.
    std::string op;
    /// The mean over its runs, on the device that took longest.
    double time_s = 0;
    /// By device, for those that ran any of it.
    std::map<std::string, double> shares = {};
    /// By NPU that cannot run it, the operator or the type that it lacks.
    std::map<std::string, std::string> unsupported = {};
};

struct Result {
    /// "ok", or why the run stopped: "runaway", "shutdown" or "time_limit".
    std::string status;
    /// NaN if the run did not finish. The energy is also NaN if a processor states no power.
    double time_s = 0;
    double energy_j = 0;
    std::map<std::string, DeviceResult> devices;
    std::map<std::string, SensorResult> sensors;
    /// Over all clocks.
    std::optional<double> first_throttle_s;
    /// One line on what held the run back or, if it did not finish, on why.
    std::string limit;
    /// When a run that did not finish was stopped.
    std::optional<double> stopped_s = {};
    /// "compute", "memory", "throttling", "contention", "imbalance", "overhead", "arrivals", "cores" or "stopped".
    std::string limit_kind = {};
    /// Empty if the limit is no one device's.
    std::string limit_device = {};
    std::map<std::string, RailResult> rails = {};
    std::uint64_t throttle_count = 0;
    double host_s = 0;
    double dram_bytes = 0;
    /// How many the event kernel ran.
    std::uint64_t events = 0;
    /// The devices that state no power. A memory among them is left out of `energy_j`.
    std::vector<std::string> unknown_power = {};
    /// By processor, the shares that were given or that the balancer chose. Empty if there is no one set of them.
    std::map<std::string, double> split = {};
    /// Empty unless the workload has `applications`.
    std::vector<ApplicationResult> applications = {};
    /// The host's work while kernels ran. `host_s` is its work between them, transfers included.
    double feed_s = 0;
    /// What was set while it ran, in order of name: "ambient", "fan_level", "frequency.CLOCK" and "split".
    std::vector<std::string> steered = {};
    std::map<std::string, ProgramResult> programs = {};
    /// What placed the threads. Empty if there were none.
    std::string cpu_scheduler = {};
    /// When the launches or the applications ended, if programs ran beside them and the run had no `duration`.
    std::optional<double> launches_end_s = {};
    /// With a `duration`: the rates of the launches, or of the application or program that is named.
    std::optional<Sustained> sustained = {};
    std::string sustained_of = {};
    std::vector<ExceededLimit> exceeded_limits = {};
    /// Of all the workload's networks, each in its order.
    std::vector<LayerResult> layers = {};

    bool is_finished() const { return status == "ok"; }
    /// Until the run finished or was stopped.
    double elapsed_s() const { return stopped_s.value_or(time_s); }
    double mean_power_w() const { return energy_j / time_s; }
    /// The hottest sensor's; NaN if there is none.
    double peak_c() const;
};

/// An application at one moment.
struct ApplicationState {
    /// Frames: all that it has, those that have arrived, those that have finished, and those of them that were late.
    std::uint64_t frames = 0;
    std::uint64_t arrived = 0;
    std::uint64_t finished = 0;
    std::uint64_t missed_deadlines = 0;
    std::optional<double> period_s;
    std::optional<double> deadline_s;
    /// Of the frame that finished last.
    std::optional<double> last_latency_s;
    /// Since the arrival of the oldest frame that is being worked on.
    std::optional<double> oldest_age_s;
};

/// A run at one moment. Plug-ins get it by value, so any change to it raises `plugin::interface_version`.
struct State {
    double time_s = 0;
    /// Whether the run has finished or was stopped. `status` is then as in its result, and empty before.
    bool done = false;
    std::string status;
    /// By sensor, its latest reading in degrees Celsius.
    std::map<std::string, double> sensors;
    /// By rail, at this moment and since time 0. NaN if a device on the rail states no power.
    std::map<std::string, double> power_w;
    std::map<std::string, double> energy_j;
    /// By clock, which has the name of its rail. The frequency is under the requested one while a trip caps it.
    std::map<std::string, double> frequency_mhz;
    std::map<std::string, double> requested_mhz;
    std::map<std::string, double> voltage_v;
    /// By device, the share of its cores or of a memory's bandwidth that is in use at this moment, and the integral
    /// of that share since time 0.
    std::map<std::string, double> load;
    std::map<std::string, double> load_s;
    /// By processor, those that it has completed.
    std::map<std::string, std::uint64_t> work_groups;
    std::size_t fan_level = 0;
    /// Empty unless the workload has `applications`.
    std::map<std::string, ApplicationState> applications = {};
};

}  // namespace soctwin
