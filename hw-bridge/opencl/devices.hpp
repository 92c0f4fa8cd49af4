#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "common/units.hpp"
#include "hw-bridge/opencl/api.hpp"

namespace soctwin::bridge {

struct OpenClDevice {
    /// Its place in `opencl_devices`, over all platforms.
    std::size_t index = 0;
    cl_platform_id platform_id = nullptr;
    cl_device_id id = nullptr;
    std::string name;
    std::string platform;
    std::string version;
    std::string driver;
    /// "cpu", "gpu" or "other".
    std::string type;
    std::uint64_t compute_units = 1;
    /// 0 if the driver does not say.
    Hertz top_clock;
    bool shares_host_memory = false;
    std::uint64_t largest_buffer_bytes = 0;
    std::uint64_t local_memory_bytes = 0;
    std::array<std::uint64_t, 3> largest_group_extent{1, 1, 1};
    /// The threads that a CPU runtime started when it was first asked for its devices.
    std::vector<int> runtime_threads;

    /// Enough to tell apart two devices of one name.
    std::string description() const;
};

/// Every device of every platform. Throws a RunError that says how to get one if there is none.
const std::vector<OpenClDevice>& opencl_devices();

/// The same, or none.
std::vector<const OpenClDevice*> opencl_devices_if_any();

/// The device that an index, a type or a part of a name stands for. Throws an InputError without a
/// place unless there is exactly one.
const OpenClDevice& find_device(const std::string& word);

/// The devices, for a message.
std::string device_listing();

}  // namespace soctwin::bridge
