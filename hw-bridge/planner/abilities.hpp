#pragma once

#include "hw-bridge/campaign/campaign.hpp"

namespace soctwin::bridge {

/// What a campaign can do with one of a platform's devices on this machine.
struct DeviceAbilities {
    std::string name;
    /// Empty unless its clock can be set.
    std::vector<Hertz> points = {};
    /// The names of the cores that run native loads. A GPU has none.
    std::vector<std::string> cores = {};
    /// 0 if no OpenCL device stands for it.
    std::uint64_t compute_units = 0;
    /// Whether it has a memory of its own, and whether it is a further core group of another device.
    bool is_card = false;
    bool is_group = false;
    Bytes first_cache = {};
    Bytes last_cache = {};
};

/// What a machine lets a campaign set and measure.
struct Abilities {
    /// Those that can be loaded: CPUs first, and slowest first.
    std::vector<DeviceAbilities> processors;
    DeviceAbilities memory;
    CpuList host_cpus;
    bool has_power = false;
    bool has_temperature = false;
    /// The cores that have a sensor of their own.
    std::vector<std::string> watched_cores;
    /// Whether the platform has a trip that slows a clock.
    bool throttles = false;
    /// Rising. Empty without a fan that can be set.
    std::vector<double> fan_duties;
    /// What cannot be done, and why.
    std::vector<std::string> gaps;
};

/// `platform` is the document of the rig's.
Abilities find_abilities(Rig& rig, const yaml::Node& platform);

}  // namespace soctwin::bridge
