#pragma once

#include <map>

#include "hw-bridge/opencl/target.hpp"
#include "hw-bridge/session/platform_map.hpp"

namespace soctwin::bridge {

/// What the command line lays over a platform's `bridge` blocks, by device name.
struct MappingOverrides {
    /// An index or a part of a name.
    std::map<std::string, std::string> opencl;
    std::map<std::string, CpuList> cpus;
};

/// Turns device names into OpenCL devices and cores.
class DeviceMapping {
public:
    /// PoCL shows all clusters as one device. Where a platform has several, this asks it for one device per
    /// core besides, which must happen before OpenCL is first used and before any thread starts.
    DeviceMapping(const PlatformMap& platform, const Board& board, MappingOverrides overrides);

    /// The targets of devices that work at once. Without a platform, a name is what `find_device` takes.
    std::vector<Target> targets(const std::vector<std::string>& names) const;

    /// The cores of a cluster such as "big", or the core that a name such as "big2" means. Empty for anything else.
    CpuList cores_named(const std::string& name) const;

private:
    CpuList cpus_of(const std::string& name) const;
    CpuList on_this_machine(CpuList cpus) const;
    Target plain_target(const std::string& word) const;
    Target platform_target(const MappedDevice& device, bool shares_the_cpu,
                           std::vector<const OpenClDevice*>& free) const;

    const PlatformMap& platform_;
    const Board& board_;
    MappingOverrides overrides_;
};

}  // namespace soctwin::bridge
