#pragma once

#include "platform-models/description/conditions.hpp"
#include "sim/scenario/shares.hpp"
#include "workloads/description/thread_mapping.hpp"
#include "workloads/description/workload.hpp"

namespace soctwin {

inline constexpr Seconds default_time_limit{24 * 3600};
inline constexpr Seconds longest_time_limit{30 * 24 * 3600};

namespace plugin {
class Splitter;
}

/// Everything that one run depends on.
struct Scenario {
    Platform platform;
    Workload workload;
    DeviceSplit split;
    /// For the kernels that have shares of their own.
    std::map<std::string, Shares> kernel_shares;
    /// The processors that a split without shares uses.
    std::vector<DeviceId> devices;
    Layout layout = Layout::contiguous;
    Conditions conditions;
    /// Which of the workload's corrections apply.
    std::string setup;
    Seconds trace_period = milliseconds(10);
    Seconds time_limit = default_time_limit;
    /// If set, the workload repeats until then.
    std::optional<Seconds> duration;
    /// The application or program whose rate is then the run's. Empty for a list of launches.
    std::string sustained_of;
    /// The name of what places its threads, if it has any.
    std::string cpu_scheduler;
    /// If set, it sizes the chunks of a dynamic split.
    std::function<std::unique_ptr<plugin::Splitter>()> splitter;
    /// A governor or the CPUs' scheduler is the user's own, and so may steer the board as a splitter may.
    bool has_own_policy = false;
    /// How the CPUs run work-items; absent for the pool that the OpenCL runtime keeps.
    std::optional<ThreadMapping> threads;
    /// For the devices of which only some cores take work-groups.
    std::map<DeviceId, std::size_t> working_cores;

    /// The workload that a launch is from: in a task graph, its task's.
    const Workload& workload_of(std::size_t launch) const;
    /// If not, each device runs its parts of all the launches of that one's workload without waiting for the others.
    bool waits_after(std::size_t launch) const {
        return platform.runtime.always_waits || workload_of(launch).waits_at_each_launch;
    }
    const Shares& shares_of(const Launch& launch, const Shares& common) const;
    /// The clock that the device is asked to run at, or its governor's ceiling.
    Hertz requested_frequency(DeviceId device) const;
    std::size_t cores_at_work(DeviceId device) const;
};

/// Reads a tree from `load_scenario_document`.
Scenario read_scenario(const yaml::Value& document);
/// The same where its platform and its workload have been read.
Scenario read_scenario(const yaml::Value& document, Platform described, Workload workload);

/// The workload on the platform, with every other key at its default.
Scenario default_scenario(Platform platform, Workload workload);

/// The set-ups whose corrections may apply, the nearest first.
std::vector<std::string> setups_of(const Scenario& scenario);

/// The correction for one processor, from the nearest set-up that has one for its name or its kind; null if none has.
/// It is the scenario's workload's, unless another is given.
const DeviceCorrection* find_correction(const Scenario& scenario, DeviceId device, const Workload* workload = nullptr);

/// Whether that correction comes from a run on the device's present part.
bool was_timed_on(const Scenario& scenario, DeviceId device, const Workload* workload = nullptr);

/// Whether any applies, to the workload or to one of its tasks.
bool has_corrections(const Scenario& scenario);

/// A launch's factors on a device. Without a correction they are 1.
Correction factors_for(const Scenario& scenario, DeviceId device, const Launch& launch);

}  // namespace soctwin
