#pragma once

#include "common/stand_in_parts.hpp"
#include "hw-bridge/opencl/devices.hpp"
#include "hw-bridge/session/rig.hpp"

namespace soctwin::bridge {

/// What a machine shows of one of its devices.
struct FoundDevice {
    std::string name;
    DeviceKind kind = DeviceKind::cpu;
    std::string description = {};
    std::vector<std::string> compatible = {};
    /// Its node in the live device tree, and its cpufreq or devfreq folder. Either may not exist.
    fs::path tree_node = {};
    fs::path clock_folder = {};
    /// Rising. Empty if the machine does not say.
    std::vector<Hertz> frequencies = {};
    /// 0 if the machine does not say.
    std::size_t cores = 0;
    /// A cluster's cores, or those of a GPU's host thread.
    CpuList cpus = {};
    const OpenClDevice* opencl = nullptr;

    /// Whether it is a GPU with a memory, a rail and a cooler of its own.
    bool is_card() const { return opencl != nullptr && !opencl->shares_host_memory; }
    StandIn part() const;
};

/// The clusters that are online, slowest first, then the GPUs, then the main memory.
std::vector<FoundDevice> find_devices(Rig& rig);

/// Of the channel of that kind and name, if the machine has it.
Reading present_reading(Rig& rig, ChannelKind kind, const std::string& name);

}  // namespace soctwin::bridge
