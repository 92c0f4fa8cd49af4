// The interposed functions that make, read and write buffers, images and shared virtual memory.

#include "hw-bridge/interposer/traced.hpp"

using namespace soctwin::bridge;

namespace {

/// We read the inputs, and write a split launch's results.
cl_mem_flags accessible(cl_mem_flags flags) {
    return flags & ~cl_mem_flags{CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY};
}

cl_mem noted(cl_mem memory) {
    if (memory != nullptr) tell(&Follower::created, memory);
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
    return noted(TRACED(clCreateBuffer, context, accessible(flags), bytes, host, status));
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                                    size_t bytes, void* host, cl_int* status) {
    return noted(TRACED(clCreateBufferWithProperties, context, properties, accessible(flags), bytes, host, status));
}

cl_mem clCreateSubBuffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void* region,
                         cl_int* status) {
    return noted(TRACED(clCreateSubBuffer, parent, flags, type, region, status));
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format, const cl_image_desc* shape,
                     void* host, cl_int* status) {
    return noted(TRACED(clCreateImage, context, accessible(flags), format, shape, host, status));
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                                   const cl_image_format* format, const cl_image_desc* shape, void* host,
                                   cl_int* status) {
    return noted(
        TRACED(clCreateImageWithProperties, context, properties, accessible(flags), format, shape, host, status));
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width,
                       size_t height, size_t row, void* host, cl_int* status) {
    return noted(TRACED(clCreateImage2D, context, accessible(flags), format, width, height, row, host, status));
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width,
                       size_t height, size_t depth, size_t row, size_t slice, void* host, cl_int* status) {
    return noted(
        TRACED(clCreateImage3D, context, accessible(flags), format, width, height, depth, row, slice, host, status));
}

cl_sampler clCreateSampler(cl_context context, cl_bool is_normalized, cl_addressing_mode addressing,
                           cl_filter_mode filter, cl_int* status) {
    return noted(SOCTWIN_REAL(clCreateSampler)(context, is_normalized, addressing, filter, status));
}

cl_sampler clCreateSamplerWithProperties(cl_context context, const cl_sampler_properties* properties, cl_int* status) {
    return noted(SOCTWIN_REAL(clCreateSamplerWithProperties)(context, properties, status));
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes,
                           void* host, WAITS_AND_EVENT) {
    return TRACED(clEnqueueReadBuffer, queue, buffer, blocks, offset, bytes, host, wait_count, waits, event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes,
                            const void* host, WAITS_AND_EVENT) {
    tell(&Follower::changed, buffer);
    return TRACED(clEnqueueWriteBuffer, queue, buffer, blocks, offset, bytes, host, wait_count, waits, event);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t* origin,
                                const size_t* host_origin, const size_t* region, size_t row, size_t slice,
                                size_t host_row, size_t host_slice, const void* host, WAITS_AND_EVENT) {
    tell(&Follower::changed, buffer);
    return TRACED(clEnqueueWriteBufferRect, queue, buffer, blocks, origin, host_origin, region, row, slice, host_row,
                  host_slice, host, wait_count, waits, event);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
                           size_t bytes, WAITS_AND_EVENT) {
    tell(&Follower::changed, to);
    return TRACED(clEnqueueCopyBuffer, queue, from, to, from_offset, to_offset, bytes, wait_count, waits, event);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin,
                               const size_t* to_origin, const size_t* region, size_t from_row, size_t from_slice,
                               size_t to_row, size_t to_slice, WAITS_AND_EVENT) {
    tell(&Follower::changed, to);
    return TRACED(clEnqueueCopyBufferRect, queue, from, to, from_origin, to_origin, region, from_row, from_slice,
                  to_row, to_slice, wait_count, waits, event);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_bytes,
                           size_t offset, size_t bytes, WAITS_AND_EVENT) {
    tell(&Follower::changed, buffer);
    return TRACED(clEnqueueFillBuffer, queue, buffer, pattern, pattern_bytes, offset, bytes, wait_count, waits, event);
}

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags access, size_t offset,
                         size_t bytes, WAITS_AND_EVENT, cl_int* status) {
    if (access != CL_MAP_READ) tell(&Follower::changed, buffer);
    return TRACED(clEnqueueMapBuffer, queue, buffer, blocks, access, offset, bytes, wait_count, waits, event, status);
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void* mapped, WAITS_AND_EVENT) {
    return TRACED(clEnqueueUnmapMemObject, queue, buffer, mapped, wait_count, waits, event);
}

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t* origin,
                          const size_t* region, size_t row, size_t slice, void* host, WAITS_AND_EVENT) {
    return TRACED(clEnqueueReadImage, queue, image, blocks, origin, region, row, slice, host, wait_count, waits, event);
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t* origin,
                           const size_t* region, size_t row, size_t slice, const void* host, WAITS_AND_EVENT) {
    tell(&Follower::changed, image);
    return TRACED(clEnqueueWriteImage, queue, image, blocks, origin, region, row, slice, host, wait_count, waits,
                  event);
}

cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void* colour, const size_t* origin,
                          const size_t* region, WAITS_AND_EVENT) {
    tell(&Follower::changed, image);
    return TRACED(clEnqueueFillImage, queue, image, colour, origin, region, wait_count, waits, event);
}

cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin,
                          const size_t* to_origin, const size_t* region, WAITS_AND_EVENT) {
    tell(&Follower::changed, to);
    return TRACED(clEnqueueCopyImage, queue, from, to, from_origin, to_origin, region, wait_count, waits, event);
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* origin,
                                  const size_t* region, size_t offset, WAITS_AND_EVENT) {
    tell(&Follower::changed, to);
    return TRACED(clEnqueueCopyImageToBuffer, queue, from, to, origin, region, offset, wait_count, waits, event);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem from, cl_mem to, size_t offset, const size_t* origin,
                                  const size_t* region, WAITS_AND_EVENT) {
    tell(&Follower::changed, to);
    return TRACED(clEnqueueCopyBufferToImage, queue, from, to, offset, origin, region, wait_count, waits, event);
}

void* clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocks, cl_map_flags access, const size_t* origin,
                        const size_t* region, size_t* row, size_t* slice, WAITS_AND_EVENT, cl_int* status) {
    if (access != CL_MAP_READ) tell(&Follower::changed, image);
    return TRACED(clEnqueueMapImage, queue, image, blocks, access, origin, region, row, slice, wait_count, waits, event,
                  status);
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

cl_int clEnqueueSVMMap(cl_command_queue queue, cl_bool blocks, cl_map_flags access, void* address, size_t bytes,
                       WAITS_AND_EVENT) {
    if (access != CL_MAP_READ) tell(&Follower::changed_shared, address);
    return TRACED(clEnqueueSVMMap, queue, blocks, access, address, bytes, wait_count, waits, event);
}

cl_int clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool blocks, void* to, const void* from, size_t bytes,
                          WAITS_AND_EVENT) {
    tell(&Follower::changed_shared, to);
    return TRACED(clEnqueueSVMMemcpy, queue, blocks, to, from, bytes, wait_count, waits, event);
}

cl_int clEnqueueSVMMemFill(cl_command_queue queue, void* address, const void* pattern, size_t pattern_bytes,
                           size_t bytes, WAITS_AND_EVENT) {
    tell(&Follower::changed_shared, address);
    return TRACED(clEnqueueSVMMemFill, queue, address, pattern, pattern_bytes, bytes, wait_count, waits, event);
}

}  // extern "C"
#pragma GCC visibility pop
