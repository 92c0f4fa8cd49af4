#include "hw-bridge/opencl/device_buffer.hpp"

#include <cstring>

namespace soctwin::bridge {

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

void DeviceBuffer::with_mapping(cl_map_flags access, const std::function<void(std::byte*)>& visit) {
    cl_int status = CL_SUCCESS;
    // The address may differ each time.
    void* mapped =
        cl().EnqueueMapBuffer(queue_, memory(), CL_TRUE, access, 0, host_.size(), 0, nullptr, nullptr, &status);
    check(status, "map a buffer");
    visit(static_cast<std::byte*>(mapped));
    check(cl().EnqueueUnmapMemObject(queue_, memory(), mapped, 0, nullptr, nullptr), "unmap a buffer");
    check(cl().Finish(queue_), "unmap a buffer");
}

void DeviceBuffer::read_into(const HostArray& array) {
    check(cl().EnqueueReadBuffer(queue_, memory(), CL_TRUE, 0, array.size(), array.data(), 0, nullptr, nullptr),
          "read a buffer");
}

void DeviceBuffer::upload() {
    if (path_ == MemoryPath::mapped) {
        with_mapping(CL_MAP_WRITE, [&](std::byte* mapped) { std::memcpy(mapped, host_.data(), host_.size()); });
    } else if (path_ == MemoryPath::copied) {
        check(cl().EnqueueWriteBuffer(queue_, memory(), CL_TRUE, 0, host_.size(), host_.data(), 0, nullptr, nullptr),
              "write a buffer");
        // A blocking write may return once the bytes are staged.
        check(cl().Finish(queue_), "write a buffer");
    }
}

void DeviceBuffer::download() {
    if (path_ == MemoryPath::mapped) {
        with_mapping(CL_MAP_READ, [&](std::byte* mapped) { std::memcpy(host_.data(), mapped, host_.size()); });
    } else if (path_ == MemoryPath::copied) {
        read_into(host_);
    }
}

void DeviceBuffer::inspect(const std::function<void(const std::byte*)>& visit) {
    if (path_ != MemoryPath::copied) return with_mapping(CL_MAP_READ, visit);
    if (staging_.data() == nullptr) staging_ = HostArray{host_.size()};
    read_into(staging_);
    visit(staging_.data());
}

}  // namespace soctwin::bridge
