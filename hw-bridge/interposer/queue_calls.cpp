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
    const Enqueue call{queue, kernel, dimensions, offset, global, local, wait_count, waits};
    Follower* follower = global != nullptr && dimensions >= 1 && dimensions <= 3 ? Follower::get() : nullptr;
    return follower != nullptr ? follower->launch(call, event) : call.pass_on(event);
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, WAITS_AND_EVENT) {
    const size_t one = 1;
    return clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one, wait_count, waits, event);
}

cl_int clEnqueueNativeKernel(cl_command_queue queue, void(CL_CALLBACK* function)(void*), void* arguments, size_t bytes,
                             cl_uint count, const cl_mem* memories, const void** places, WAITS_AND_EVENT) {
    for (cl_uint i = 0; memories != nullptr && i < count; ++i) tell(&Follower::changed, memories[i]);
    return TRACED(clEnqueueNativeKernel, queue, function, arguments, bytes, count, memories, places, wait_count, waits,
                  event);
}

cl_event clCreateUserEvent(cl_context context, cl_int* status) {
    cl_event event = SOCTWIN_REAL(clCreateUserEvent)(context, status);
    if (event != nullptr) tell(&Follower::count_user_event, 1);
    return event;
}

cl_int clSetUserEventStatus(cl_event event, cl_int state) {
    const cl_int status = SOCTWIN_REAL(clSetUserEventStatus)(event, state);
    if (status == CL_SUCCESS) tell(&Follower::count_user_event, -1);
    return status;
}

cl_int clFlush(cl_command_queue queue) { return TRACED(clFlush, queue); }
cl_int clFinish(cl_command_queue queue) { return TRACED(clFinish, queue); }
cl_int clWaitForEvents(cl_uint count, const cl_event* events) { return TRACED(clWaitForEvents, count, events); }
cl_int clReleaseCommandQueue(cl_command_queue queue) { return TRACED(clReleaseCommandQueue, queue); }

}  // extern "C"
#pragma GCC visibility pop
