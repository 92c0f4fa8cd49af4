#pragma once

#include <functional>

#include "hw-bridge/opencl/device_context.hpp"
#include "hw-bridge/system/host_array.hpp"
#include "workloads/coherence/byte_ranges.hpp"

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

    /// Those bytes of `source` go to the device's array.
    void upload(const ByteRanges& ranges, const HostArray& source);
    /// And those of the device's array to `target`.
    void download(const ByteRanges& ranges, const HostArray& target);

private:
    void with_mapping(cl_map_flags access, ByteRange range, const std::function<void(std::byte*)>& visit);

    cl_command_queue queue_;
    HostArray host_;
    MemoryPath path_;
    Owned<cl_mem> memory_;
};

}  // namespace soctwin::bridge
