#pragma once

#include <string>
#include <vector>

#include "platform-models/description/device.hpp"
#include "platform-models/description/thermal.hpp"

namespace soctwin {

namespace yaml {
class Value;
}

/// The OpenCL runtime as set up on a board.
struct RuntimeSetup {
    /// Which of a workload's corrections apply.
    std::string setup = "default";
    /// The CPU device that does the host's work; absent if there is none.
    std::optional<std::size_t> host;
    /// Host cycles to enqueue one launch on one device.
    double enqueue_cycles = 0;
    /// What a split without shares uses.
    std::vector<std::size_t> devices;
};

/// A board: its SoC, its cooling and its operating system's settings, checked for consistency.
struct Platform {
    std::string name;
    std::string description;
    /// CPUs, then GPUs, then the one memory.
    std::vector<Device> devices;
    std::vector<Clock> clocks;
    Thermal thermal;
    Environment environment;
    RuntimeSetup runtime;
    /// What is valid but probably not meant.
    std::vector<std::string> warnings;

    const Device& memory() const { return devices.back(); }
    /// The devices that run kernels are the first this many.
    std::size_t processor_count() const { return devices.size() - 1; }
    std::vector<std::string> processor_names() const;
};

inline constexpr std::size_t most_devices = 32;
inline constexpr std::size_t most_cores = 1024;
inline constexpr std::size_t most_thermal_nodes = 512;

Platform read_platform(const yaml::Value& document);
Platform load_platform(const std::string& name_or_path);

template <typename Named>
std::vector<std::string> names_of(const std::vector<Named>& things) {
    std::vector<std::string> names;
    names.reserve(things.size());
    for (const Named& thing : things) names.push_back(thing.name);
    return names;
}

}  // namespace soctwin
