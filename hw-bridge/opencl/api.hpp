#pragma once

#include <CL/cl.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

namespace soctwin::bridge {

/// All of OpenCL that the bridge calls. Each is in version 1.1, which early Mali drivers stop at.
#define SOCTWIN_OPENCL_FUNCTIONS(X) \
    X(GetPlatformIDs)               \
    X(GetPlatformInfo)              \
    X(GetDeviceIDs)                 \
    X(GetDeviceInfo)                \
    X(CreateContext)                \
    X(ReleaseContext)               \
    X(CreateCommandQueue)           \
    X(ReleaseCommandQueue)          \
    X(CreateBuffer)                 \
    X(CreateSubBuffer)              \
    X(CreateImage2D)                \
    X(CreateImage3D)                \
    X(CreateSampler)                \
    X(ReleaseSampler)               \
    X(EnqueueCopyBufferToImage)     \
    X(EnqueueCopyImageToBuffer)     \
    X(ReleaseMemObject)             \
    X(CreateProgramWithSource)      \
    X(BuildProgram)                 \
    X(GetProgramBuildInfo)          \
    X(ReleaseProgram)               \
    X(CreateKernel)                 \
    X(SetKernelArg)                 \
    X(GetKernelInfo)                \
    X(GetKernelWorkGroupInfo)       \
    X(ReleaseKernel)                \
    X(EnqueueNDRangeKernel)         \
    X(EnqueueReadBuffer)            \
    X(EnqueueWriteBuffer)           \
    X(EnqueueMapBuffer)             \
    X(EnqueueUnmapMemObject)        \
    X(GetEventInfo)                 \
    X(GetEventProfilingInfo)        \
    X(ReleaseEvent)                 \
    X(Finish)

struct OpenCl {
#define SOCTWIN_DECLARE(name) decltype(&cl##name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
    SOCTWIN_OPENCL_FUNCTIONS(SOCTWIN_DECLARE)
#undef SOCTWIN_DECLARE
    /// From version 1.2, and null before.
    cl_int (*GetKernelArgInfo)(cl_kernel, cl_uint, cl_uint, std::size_t, void*, std::size_t*) = nullptr;
};

/// $SOCTWIN_OPENCL_LIBRARY or the system's loader, opened at first use. Throws a RunError that says how to get one.
const OpenCl& cl();

/// What to tell a user who has no OpenCL device.
std::string_view how_to_get_opencl();

std::string status_name(cl_int status);
/// Throws a RunError unless `status` is CL_SUCCESS. `action` completes "cannot ...".
void check(cl_int status, std::string_view action);

struct Release {
    void operator()(cl_context context) const { cl().ReleaseContext(context); }
    void operator()(cl_command_queue queue) const { cl().ReleaseCommandQueue(queue); }
    void operator()(cl_mem memory) const { cl().ReleaseMemObject(memory); }
    void operator()(cl_program program) const { cl().ReleaseProgram(program); }
    void operator()(cl_kernel kernel) const { cl().ReleaseKernel(kernel); }
    void operator()(cl_sampler sampler) const { cl().ReleaseSampler(sampler); }
    void operator()(cl_event event) const { cl().ReleaseEvent(event); }
};

template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

}  // namespace soctwin::bridge
