// The OpenCL functions for queues and launches, which LD_PRELOAD puts in front of the program's own as LPGPU2's shim
// does.

#include <vector>

#include "hw-bridge/interposer/traced.hpp"

using namespace soctwin::bridge;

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

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                              const size_t* global, const size_t* local, WAITS_AND_EVENT) {
    Recorder* recorder = global != nullptr && dimensions <= 3 ? Recorder::get() : nullptr;
    const EnqueuedRange range{dimensions, offset, global, local};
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

cl_int clEnqueueNativeKernel(cl_command_queue queue, void(CL_CALLBACK* function)(void*), void* arguments, size_t bytes,
                             cl_uint count, const cl_mem* memories, const void** places, WAITS_AND_EVENT) {
    for (cl_uint i = 0; memories != nullptr && i < count; ++i) tell(&Recorder::changed, memories[i]);
    return TRACED(clEnqueueNativeKernel, queue, function, arguments, bytes, count, memories, places, wait_count, waits,
                  event);
}

cl_int clFlush(cl_command_queue queue) { return TRACED(clFlush, queue); }
cl_int clFinish(cl_command_queue queue) { return TRACED(clFinish, queue); }
cl_int clWaitForEvents(cl_uint count, const cl_event* events) { return TRACED(clWaitForEvents, count, events); }
cl_int clReleaseCommandQueue(cl_command_queue queue) { return TRACED(clReleaseCommandQueue, queue); }

}  // extern "C"
#pragma GCC visibility pop
