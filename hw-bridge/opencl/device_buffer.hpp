#pragma once

#include <functional>

#include "hw-bridge/opencl/device_context.hpp"
#include "hw-bridge/system/host_array.hpp"

namespace soctwin::bridge {

/// How a device reaches a buffer, from the cheapest to the most general.
enum class MemoryPath {
    /// It works on the host's array itself.
    in_place,
    /// It has its own array in shared memory, which the host maps. On a Mali nothing else avoids the driver's copy.
    mapped,
    /// It has its own array, reached by read and write commands.
    copied,
};

/// A host array as one device has it.
class DeviceBuffer {
public:
    DeviceBuffer(const DeviceContext& device, HostArray host, MemoryPath path);

    cl_mem memory() const { return memory_.get(); }
    bool is_in_place() const { return path_ == MemoryPath::in_place; }

    /// From the host's array to the device's.
    void upload();
    /// From the device's array to the host's.
    void download();
    /// Shows the device's content without changing the host's array.
    void inspect(const std::function<void(const std::byte*)>& visit);

private:
    void with_mapping(cl_map_flags access, const std::function<void(std::byte*)>& visit);
    void read_into(const HostArray& array);

    cl_command_queue queue_;
    HostArray host_;
    HostArray staging_;
    MemoryPath path_;
    Owned<cl_mem> memory_;
};

}  // namespace soctwin::bridge
