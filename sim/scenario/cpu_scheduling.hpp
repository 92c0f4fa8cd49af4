#pragma once

#include "common/yaml/reader.hpp"
#include "platform-models/governors/linux_kernel.hpp"
#include "sim/scenario/scenario.hpp"

// Whether and how a scenario's CPU cores are scheduled.
namespace soctwin {

/// Whether it has programs of threads, or serial tasks.
bool has_threads(const Workload& workload);

/// A cluster whose switching power is unknown, so that there is no energy model for `eas`.
std::optional<DeviceId> cluster_without_power(const Platform& platform);

/// Schedules by "cfs" or "eas", if the workload has threads or the platform has idle states.
void use_cpu_scheduler(const std::string& name, const LinuxKernel& kernel, Scenario& scenario);

/// Reads `cpu_scheduler` and `offline`, after the governors and the devices. `has_schedutil` says that every CPU
/// clock has that governor.
void read_cpu_scheduling(const yaml::Fields& fields, const LinuxKernel& kernel, bool has_schedutil, Scenario& scenario);

/// Whether one of the cores is online at all times.
bool stays_online(const Scenario& scenario, const CoreSet& cores);

}  // namespace soctwin
