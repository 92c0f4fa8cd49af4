// The OpenCL functions that LD_PRELOAD puts in front of the program's own, as LPGPU2's shim does.

#include <vector>

#include "hw-bridge/interposer/recorder.hpp"
#include "hw-bridge/system/clock.hpp"

namespace {

using soctwin::bridge::now;
using soctwin::bridge::Recorder;

template <typename Function, typename... Arguments>
auto traced(const char* name, Function real, Arguments... arguments) {
    const double start_s = now().value();
    const auto result = real(arguments...);
    if (Recorder* recorder = Recorder::get()) recorder->called(name, start_s, now().value());
    return result;
}

template <typename... Parameters, typename... Arguments>
void tell(void (Recorder::*method)(Parameters...), Arguments... arguments) {
    if (Recorder* recorder = Recorder::get()) (recorder->*method)(arguments...);
}

}  // namespace

#define TRACED(name, ...) traced(#name, SOCTWIN_REAL(name), __VA_ARGS__)
#define WAITS_AND_EVENT cl_uint wait_count, const cl_event *waits, cl_event *event

#pragma GCC visibility push(default)
extern "C" {

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device, cl_command_queue_properties properties,
                                      cl_int* status) {
    return TRACED(clCreateCommandQueue, context, device, properties | CL_QUEUE_PROFILING_ENABLE, status);
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties* given, cl_int* status) {
    std::vector<cl_queue_properties> properties{CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE};
    for (; given != nullptr && given[0] != 0; given += 2) {
        if (given[0] == CL_QUEUE_PROPERTIES) {
            properties[1] |= given[1];
        } else {
            properties.insert(properties.end(), given, given + 2);
        }
    }
    properties.push_back(0);
    return TRACED(clCreateCommandQueueWithProperties, context, device, properties.data(), status);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      void(CL_CALLBACK* notify)(cl_program, void*), void* data) {
    return TRACED(clBuildProgram, program, count, devices, options, notify, data);
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* status) {
    cl_kernel kernel = TRACED(clCreateKernel, program, name, status);
    // The handle may have been another kernel's.
    tell(&Recorder::forget, kernel);
    return kernel;
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count) {
    cl_uint made = 0;
    const cl_int status = TRACED(clCreateKernelsInProgram, program, room, kernels, &made);
    for (cl_uint i = 0; status == CL_SUCCESS && kernels != nullptr && i < made; ++i)
        tell(&Recorder::forget, kernels[i]);
    if (count != nullptr) *count = made;
    return status;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host, cl_int* status) {
    // The inputs are saved by reading them.
    const cl_mem_flags unreadable = CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY;
    cl_mem buffer = TRACED(clCreateBuffer, context, flags & ~unreadable, bytes, host, status);
    if (buffer != nullptr) tell(&Recorder::created, buffer, bytes);
    return buffer;
}

cl_mem clCreateSubBuffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void* region,
                         cl_int* status) {
    cl_mem buffer = TRACED(clCreateSubBuffer, parent, flags, type, region, status);
    if (buffer == nullptr) return buffer;
    tell(&Recorder::created, buffer, static_cast<const cl_buffer_region*>(region)->size);
    tell(&Recorder::note_problem, "sub-buffers are replayed as buffers of their own");
    return buffer;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t bytes, const void* value) {
    const cl_int status = SOCTWIN_REAL(clSetKernelArg)(kernel, index, bytes, value);
    if (status == CL_SUCCESS) tell(&Recorder::argument_set, kernel, index, bytes, value);
    return status;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                              const size_t* global, const size_t* local, WAITS_AND_EVENT) {
    Recorder* recorder = global != nullptr && dimensions <= 3 ? Recorder::get() : nullptr;
    const soctwin::bridge::EnqueuedRange range{dimensions, offset, global, local};
    const std::string record = recorder != nullptr ? recorder->prepare(queue, kernel, range, {wait_count, waits}) : "";
    cl_event own = nullptr;
    const double start_s = now().value();
    const cl_int status =
        SOCTWIN_REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, wait_count, waits, &own);
    const double end_s = now().value();
    if (status != CL_SUCCESS) return status;
    if (recorder != nullptr) recorder->enqueued(record, queue, kernel, range, own, start_s);
    tell(&Recorder::called, "clEnqueueNDRangeKernel", start_s, end_s);
    if (event == nullptr) return SOCTWIN_REAL(clReleaseEvent)(own);
    *event = own;
    return status;
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, WAITS_AND_EVENT) {
    const size_t one = 1;
    return clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one, wait_count, waits, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes,
                           void* host, WAITS_AND_EVENT) {
    return TRACED(clEnqueueReadBuffer, queue, buffer, blocks, offset, bytes, host, wait_count, waits, event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes,
                            const void* host, WAITS_AND_EVENT) {
    tell(&Recorder::changed, buffer);
    return TRACED(clEnqueueWriteBuffer, queue, buffer, blocks, offset, bytes, host, wait_count, waits, event);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t* origin,
                                const size_t* host_origin, const size_t* region, size_t row, size_t slice,
                                size_t host_row, size_t host_slice, const void* host, WAITS_AND_EVENT) {
    tell(&Recorder::changed, buffer);
    return TRACED(clEnqueueWriteBufferRect, queue, buffer, blocks, origin, host_origin, region, row, slice, host_row,
                  host_slice, host, wait_count, waits, event);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
                           size_t bytes, WAITS_AND_EVENT) {
    tell(&Recorder::changed, to);
    return TRACED(clEnqueueCopyBuffer, queue, from, to, from_offset, to_offset, bytes, wait_count, waits, event);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin,
                               const size_t* to_origin, const size_t* region, size_t from_row, size_t from_slice,
                               size_t to_row, size_t to_slice, WAITS_AND_EVENT) {
    tell(&Recorder::changed, to);
    return TRACED(clEnqueueCopyBufferRect, queue, from, to, from_origin, to_origin, region, from_row, from_slice,
                  to_row, to_slice, wait_count, waits, event);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_bytes,
                           size_t offset, size_t bytes, WAITS_AND_EVENT) {
    tell(&Recorder::changed, buffer);
    return TRACED(clEnqueueFillBuffer, queue, buffer, pattern, pattern_bytes, offset, bytes, wait_count, waits, event);
}

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags access, size_t offset,
                         size_t bytes, WAITS_AND_EVENT, cl_int* status) {
    if (access != CL_MAP_READ) tell(&Recorder::changed, buffer);
    return TRACED(clEnqueueMapBuffer, queue, buffer, blocks, access, offset, bytes, wait_count, waits, event, status);
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void* mapped, WAITS_AND_EVENT) {
    return TRACED(clEnqueueUnmapMemObject, queue, buffer, mapped, wait_count, waits, event);
}

cl_int clFlush(cl_command_queue queue) { return TRACED(clFlush, queue); }
cl_int clFinish(cl_command_queue queue) { return TRACED(clFinish, queue); }
cl_int clWaitForEvents(cl_uint count, const cl_event* events) { return TRACED(clWaitForEvents, count, events); }
cl_int clReleaseCommandQueue(cl_command_queue queue) { return TRACED(clReleaseCommandQueue, queue); }

}  // extern "C"
#pragma GCC visibility pop
