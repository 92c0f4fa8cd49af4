#pragma once

#include <optional>

#include "hw-bridge/probes/board.hpp"

namespace soctwin::bridge {

/// Which OpenCL device a platform's device is. What is absent matches any.
struct DeviceSelector {
    std::optional<std::uint64_t> index;
    /// A part of the device's name.
    std::optional<std::string> name;
    std::optional<std::uint64_t> compute_units;
};

/// What the bridge needs of one of a platform file's devices.
struct MappedDevice {
    std::string name;
    /// As the platform has it. The bridge acts on "cpu", "gpu" and "memory".
    std::string kind;
    /// Its own name, or that of the device whose clock it shares.
    std::string clock;
    std::vector<Hertz> frequencies;
    /// A cluster's cores, or those on which a GPU's host thread runs.
    CpuList cpus;
    DeviceSelector opencl;
    std::optional<Seconds> watchdog;
};

/// A platform file as the bridge sees it. The twin's parameters are not looked at. Without a platform it is empty.
struct PlatformMap {
    /// A bundled name or an absolute path.
    std::string name;
    /// CPUs first, as a split's ranges are.
    std::vector<MappedDevice> devices;
    /// Those that balanced, dynamic and guided use unless told otherwise.
    std::vector<std::string> default_devices;
    BoardHints hints;

    bool is_empty() const { return devices.empty(); }
    const MappedDevice* find(const std::string& device) const;
    std::vector<std::string> names() const;
    std::vector<std::string> processor_names() const;
    /// Without their further core groups.
    std::vector<std::string> gpu_names() const;
};

/// `document` is a platform's content, with `extends` resolved.
PlatformMap read_platform_map(const yaml::Node& document);

}  // namespace soctwin::bridge
