// The OpenCL functions for queues and launches, which LD_PRELOAD puts in front of the program's own as LPGPU2's shim
// does.

#include <atomic>
#include <vector>

#include "hw-bridge/interposer/traced.hpp"

using namespace soctwin::bridge;

namespace {

/// clEnqueueCommandBufferKHR, whose own declaration differs between releases of the headers.
using EnqueueCommands = cl_int (*)(cl_uint, cl_command_queue*, void*, cl_uint, const cl_event*, cl_event*);
std::atomic<EnqueueCommands> real_enqueue_commands;

void note_command_buffer() { tell(&Follower::note_gap, "it runs command buffers, whose commands are left out"); }

cl_int enqueue_commands(cl_uint count, cl_command_queue* queues, void* commands, WAITS_AND_EVENT) {
    note_command_buffer();
    return real_enqueue_commands.load()(count, queues, commands, PASS_WAITS);
}

}  // namespace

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
    Follower* follower =
        kernel != nullptr && queue != nullptr && global != nullptr && dimensions >= 1 && dimensions <= 3
            ? Follower::get()
            : nullptr;
    if (follower != nullptr && !call.is_empty()) return follower->launch(call, event);
    // Since OpenCL 2.1 an empty range is allowed, and acts as a marker.
    return enqueued("clEnqueueNDRangeKernel", {queue, PASS_WAITS}, [&] { return call.pass_on(event); });
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, WAITS_AND_EVENT) {
    const size_t one = 1;
    return clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one, wait_count, waits, event);
}

cl_int clEnqueueNativeKernel(cl_command_queue queue, void(CL_CALLBACK* function)(void*), void* arguments, size_t bytes,
                             cl_uint count, const cl_mem* memories, const void** places, WAITS_AND_EVENT) {
    for (cl_uint i = 0; memories != nullptr && i < count; ++i) tell(&Follower::changed, Region{memories[i]});
    const QueueCall call{queue, PASS_WAITS};
    return ENQUEUED(clEnqueueNativeKernel, call, queue, function, arguments, bytes, count, memories, places,
                    PASS_WAITS);
}

cl_int clEnqueueMarker(cl_command_queue queue, cl_event* event) {
    const QueueCall call{queue, 0, nullptr, event};
    return ENQUEUED(clEnqueueMarker, call, queue, event);
}

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event* events) {
    const QueueCall call{queue, count, events};
    return ENQUEUED(clEnqueueWaitForEvents, call, queue, count, events);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, WAITS_AND_EVENT) {
    const QueueCall call{queue, PASS_WAITS};
    return ENQUEUED(clEnqueueMarkerWithWaitList, call, queue, PASS_WAITS);
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, WAITS_AND_EVENT) {
    const QueueCall call{queue, PASS_WAITS};
    return ENQUEUED(clEnqueueBarrierWithWaitList, call, queue, PASS_WAITS);
}

cl_int clGetEventInfo(cl_event event, cl_event_info which, size_t room, void* value, size_t* size) {
    const cl_int status = SOCTWIN_REAL(clGetEventInfo)(event, which, room, value, size);
    const bool has_state = status == CL_SUCCESS && which == CL_EVENT_COMMAND_EXECUTION_STATUS && value != nullptr;
    if (has_state && *static_cast<cl_int*>(value) == CL_COMPLETE) tell(&Follower::seen_complete, event);
    return status;
}

cl_event clCreateUserEvent(cl_context context, cl_int* status) {
    cl_event event = SOCTWIN_REAL(clCreateUserEvent)(context, status);
    if (event != nullptr) tell(&Follower::made_user_event, event);
    return event;
}

cl_int clSetUserEventStatus(cl_event event, cl_int state) {
    const cl_int status = SOCTWIN_REAL(clSetUserEventStatus)(event, state);
    if (status == CL_SUCCESS) tell(&Follower::set_user_event);
    return status;
}

void* clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* name) {
    void* found = SOCTWIN_REAL(clGetExtensionFunctionAddressForPlatform)(platform, name);
    if (found == nullptr || std::string_view{name} != "clEnqueueCommandBufferKHR") return found;
    EnqueueCommands first = nullptr;
    const auto own = reinterpret_cast<EnqueueCommands>(found);
    if (real_enqueue_commands.compare_exchange_strong(first, own) || first == own)
        return reinterpret_cast<void*>(&enqueue_commands);
    // A second driver's calls would not be seen.
    note_command_buffer();
    return found;
}

cl_int clFinish(cl_command_queue queue) {
    const QueueCall call{queue, 0, nullptr, nullptr, true};
    return ENQUEUED(clFinish, call, queue);
}

cl_int clWaitForEvents(cl_uint count, const cl_event* events) {
    const QueueCall call{nullptr, count, events};
    return ENQUEUED(clWaitForEvents, call, count, events);
}

// Some runtimes do a queue's work within these two, which is then no work of the host's.
cl_int clFlush(cl_command_queue queue) { return ENQUEUED(clFlush, QueueCall{queue}, queue); }
cl_int clReleaseCommandQueue(cl_command_queue queue) {
    return ENQUEUED(clReleaseCommandQueue, QueueCall{queue}, queue);
}

}  // extern "C"
#pragma GCC visibility pop
