#include "hw-bridge/opencl/device_buffer.hpp"

#include <cstring>

namespace soctwin::bridge {
namespace {

std::size_t offset_of(ByteRange range) { return static_cast<std::size_t>(range.first); }
std::size_t size_of(ByteRange range) { return static_cast<std::size_t>(range.size()); }

}  // namespace

DeviceBuffer::DeviceBuffer(const DeviceContext& device, HostArray host, MemoryPath path)
    : queue_{device.queue()}, host_{std::move(host)}, path_{path} {
    cl_mem_flags flags = CL_MEM_READ_WRITE;
    if (path == MemoryPath::in_place) flags |= CL_MEM_USE_HOST_PTR;
    if (path == MemoryPath::mapped) flags |= CL_MEM_ALLOC_HOST_PTR;
    cl_int status = CL_SUCCESS;
    memory_.reset(
        cl().CreateBuffer(device.context(), flags, host_.size(), is_in_place() ? host_.data() : nullptr, &status));
    check(status, "make a buffer on device " + device.device().description());
}

void DeviceBuffer::with_mapping(cl_map_flags access, ByteRange range, const std::function<void(std::byte*)>& visit) {
    cl_int status = CL_SUCCESS;
    // The address may differ each time.
    void* mapped = cl().EnqueueMapBuffer(queue_, memory(), CL_TRUE, access, offset_of(range), size_of(range), 0,
                                         nullptr, nullptr, &status);
    check(status, "map a buffer");
    visit(static_cast<std::byte*>(mapped));
    check(cl().EnqueueUnmapMemObject(queue_, memory(), mapped, 0, nullptr, nullptr), "unmap a buffer");
}

void DeviceBuffer::upload(const ByteRanges& ranges, const HostArray& source) {
    for (const ByteRange range : ranges) {
        const std::byte* bytes = source.data() + range.first;
        if (path_ == MemoryPath::mapped) {
            with_mapping(CL_MAP_WRITE, range, [&](std::byte* mapped) { std::memcpy(mapped, bytes, size_of(range)); });
        } else {
            check(cl().EnqueueWriteBuffer(queue_, memory(), CL_FALSE, offset_of(range), size_of(range), bytes, 0,
                                          nullptr, nullptr),
                  "write a buffer");
        }
    }
    check(cl().Finish(queue_), "write a buffer");
}

void DeviceBuffer::download(const ByteRanges& ranges, const HostArray& target) {
    for (const ByteRange range : ranges) {
        std::byte* bytes = target.data() + range.first;
        if (path_ == MemoryPath::mapped) {
            with_mapping(CL_MAP_READ, range, [&](std::byte* mapped) { std::memcpy(bytes, mapped, size_of(range)); });
        } else {
            check(cl().EnqueueReadBuffer(queue_, memory(), CL_FALSE, offset_of(range), size_of(range), bytes, 0,
                                         nullptr, nullptr),
                  "read a buffer");
        }
    }
    check(cl().Finish(queue_), "read a buffer");
}

}  // namespace soctwin::bridge
