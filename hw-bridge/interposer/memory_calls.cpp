// The interposed functions that make and release buffers, images and shared virtual memory.

#include "hw-bridge/interposer/traced.hpp"
#include "hw-bridge/opencl/info.hpp"

using namespace soctwin::bridge;

namespace {

/// We read the inputs, and write a split launch's results.
cl_mem_flags accessible(cl_mem_flags flags) {
    return flags & ~cl_mem_flags{CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY};
}

cl_mem noted(cl_mem memory, const void* host = nullptr) {
    if (memory == nullptr) return memory;
    tell(&Follower::created, memory);
    if (host != nullptr)
        tell(&Follower::initialised,
             info_value<size_t>(SOCTWIN_REAL(clGetMemObjectInfo), memory, cl_mem_info{CL_MEM_SIZE}));
    return memory;
}

cl_sampler noted(cl_sampler sampler) {
    if (sampler != nullptr) tell(&Follower::created_sampler, sampler);
    return sampler;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host, cl_int* status) {
    return noted(TRACED(clCreateBuffer, context, accessible(flags), bytes, host, status), host);
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                                    size_t bytes, void* host, cl_int* status) {
    return noted(TRACED(clCreateBufferWithProperties, context, properties, accessible(flags), bytes, host, status),
                 host);
}

cl_mem clCreateSubBuffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void* region,
                         cl_int* status) {
    return noted(TRACED(clCreateSubBuffer, parent, flags, type, region, status));
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format, const cl_image_desc* shape,
                     void* host, cl_int* status) {
    return noted(TRACED(clCreateImage, context, accessible(flags), format, shape, host, status), host);
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                                   const cl_image_format* format, const cl_image_desc* shape, void* host,
                                   cl_int* status) {
    return noted(
        TRACED(clCreateImageWithProperties, context, properties, accessible(flags), format, shape, host, status), host);
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width,
                       size_t height, size_t row, void* host, cl_int* status) {
    return noted(TRACED(clCreateImage2D, context, accessible(flags), format, width, height, row, host, status), host);
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width,
                       size_t height, size_t depth, size_t row, size_t slice, void* host, cl_int* status) {
    return noted(
        TRACED(clCreateImage3D, context, accessible(flags), format, width, height, depth, row, slice, host, status),
        host);
}

cl_sampler clCreateSampler(cl_context context, cl_bool is_normalized, cl_addressing_mode addressing,
                           cl_filter_mode filter, cl_int* status) {
    return noted(SOCTWIN_REAL(clCreateSampler)(context, is_normalized, addressing, filter, status));
}

cl_sampler clCreateSamplerWithProperties(cl_context context, const cl_sampler_properties* properties, cl_int* status) {
    return noted(SOCTWIN_REAL(clCreateSamplerWithProperties)(context, properties, status));
}

cl_int clRetainMemObject(cl_mem memory) {
    tell(&Follower::count_reference, memory, 1);
    return SOCTWIN_REAL(clRetainMemObject)(memory);
}

cl_int clReleaseMemObject(cl_mem memory) {
    tell(&Follower::count_reference, memory, -1);
    return SOCTWIN_REAL(clReleaseMemObject)(memory);
}

void* clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t bytes, cl_uint alignment) {
    void* address = TRACED(clSVMAlloc, context, flags, bytes, alignment);
    if (address != nullptr) tell(&Follower::allocated, address, bytes, (flags & CL_MEM_SVM_FINE_GRAIN_BUFFER) != 0);
    return address;
}

void clSVMFree(cl_context context, void* address) {
    tell(&Follower::freed, address);
    SOCTWIN_REAL(clSVMFree)(context, address);
}

}  // extern "C"
#pragma GCC visibility pop
