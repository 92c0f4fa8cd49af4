#include "hw-bridge/opencl/argument_objects.hpp"

#include <fmt/core.h>

namespace soctwin::bridge {
namespace {

constexpr std::array<std::size_t, 3> origin{};

}  // namespace

void ArgumentObjects::require(cl_int status, const KernelArgument& argument, const char* noun,
                              const char* remedy) const {
    if (status == CL_SUCCESS) return;
    throw InputError{argument.place, fmt::format("device {} refuses this {}: {}; {}", device_.device().description(),
                                                 noun, status_name(status), remedy)};
}

cl_mem ArgumentObjects::memory_for(const KernelArgument& argument, cl_mem buffer) {
    cl_int status = CL_SUCCESS;
    if (argument.size > 0) {
        const cl_buffer_region region{static_cast<std::size_t>(argument.offset),
                                      static_cast<std::size_t>(argument.size)};
        memories_.emplace_back(cl().CreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status));
        require(status, argument, "part of a buffer", "its offset must be a multiple of the device's alignment");
        return memories_.back().get();
    }
    if (!argument.image) return buffer;
    const cl_image_format format{argument.image->order, argument.image->type};
    std::array<std::size_t, 3> size{};
    std::copy(argument.image->size.begin(), argument.image->size.end(), size.begin());
    memories_.emplace_back(size[2] > 1 ? cl().CreateImage3D(device_.context(), CL_MEM_READ_WRITE, &format, size[0],
                                                            size[1], size[2], 0, 0, nullptr, &status)
                                       : cl().CreateImage2D(device_.context(), CL_MEM_READ_WRITE, &format, size[0],
                                                            size[1], 0, nullptr, &status));
    require(status, argument, "image", "choose a format and a size that it has");
    return images_.emplace_back(Image{memories_.back().get(), buffer, size, argument.is_written}).image;
}

cl_sampler ArgumentObjects::sampler_for(const KernelArgument& argument) {
    const Sampler& sampler = *argument.sampler;
    cl_int status = CL_SUCCESS;
    samplers_.emplace_back(cl().CreateSampler(device_.context(), sampler.is_normalized ? CL_TRUE : CL_FALSE,
                                              sampler.addressing, sampler.filter, &status));
    require(status, argument, "sampler", "repeating needs normalized coordinates");
    return samplers_.back().get();
}

void ArgumentObjects::load_images() const {
    for (const Image& each : images_) {
        check(cl().EnqueueCopyBufferToImage(device_.queue(), each.buffer, each.image, 0, origin.data(),
                                            each.size.data(), 0, nullptr, nullptr),
              "fill an image");
    }
}

void ArgumentObjects::store_images() const {
    for (const Image& each : images_) {
        if (!each.is_written) continue;
        check(cl().EnqueueCopyImageToBuffer(device_.queue(), each.image, each.buffer, origin.data(), each.size.data(),
                                            0, 0, nullptr, nullptr),
              "read an image");
    }
}

}  // namespace soctwin::bridge
