#pragma once

#include <vector>

#include "hw-bridge/opencl/device_context.hpp"
#include "workloads/description/kernel_program.hpp"

namespace soctwin::bridge {

/// The sub-buffers, images and samplers that one kernel's arguments need on one device. An image's pixels live in a
/// buffer between launches, so that they move between devices as any other data do.
class ArgumentObjects {
public:
    explicit ArgumentObjects(const DeviceContext& device) : device_{device} {}

    /// What stands for a global argument, of which `buffer` is the device's copy.
    cl_mem memory_for(const KernelArgument& argument, cl_mem buffer);
    cl_sampler sampler_for(const KernelArgument& argument);

    /// Enqueue the copies before and after the kernel.
    void load_images() const;
    void store_images() const;

private:
    struct Image {
        cl_mem image;
        cl_mem buffer;
        std::array<std::size_t, 3> size;
        bool is_written;
    };

    void require(cl_int status, const KernelArgument& argument, const char* noun, const char* remedy) const;

    const DeviceContext& device_;
    std::vector<Owned<cl_mem>> memories_;
    std::vector<Owned<cl_sampler>> samplers_;
    std::vector<Image> images_;
};

}  // namespace soctwin::bridge
