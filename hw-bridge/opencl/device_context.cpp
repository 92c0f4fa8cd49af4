#include "hw-bridge/opencl/device_context.hpp"

#include <fmt/core.h>

#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "hw-bridge/opencl/info.hpp"
#include "hw-bridge/system/host_array.hpp"

namespace soctwin::bridge {
namespace {

/// PoCL 3.1 aborts when two devices run one build of a kernel at once with different offsets, so a CPU
/// device that has a namesake gets a build of its own.
std::string own_build_option(const OpenClDevice& device) {
    for (std::size_t earlier = 0; earlier < device.index && device.type == "cpu"; ++earlier) {
        if (opencl_devices()[earlier].name == device.name) return fmt::format(" -DSOCTWIN_DEVICE={}", device.index);
    }
    return "";
}

}  // namespace

DeviceContext::DeviceContext(const OpenClDevice& device) : device_{device} {
    const std::array<cl_context_properties, 3> properties{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device.platform_id), 0};
    cl_int status = CL_SUCCESS;
    context_.reset(cl().CreateContext(properties.data(), 1, &device.id, nullptr, nullptr, &status));
    check(status, "open device " + device.description());
    queue_.reset(cl().CreateCommandQueue(context(), device.id, CL_QUEUE_PROFILING_ENABLE, &status));
    check(status, "make a queue on device " + device.description());
    // A GPU's caches need not be coherent with the CPU's while a kernel runs.
    works_in_place_ = device.type == "cpu" && try_in_place();
}

bool DeviceContext::try_in_place() const {
    const HostArray host{4096};
    const std::byte mark{0x5a};
    cl_int status = CL_SUCCESS;
    const Owned<cl_mem> buffer{cl().CreateBuffer(context(), CL_MEM_USE_HOST_PTR, host.size(), host.data(), &status)};
    return status == CL_SUCCESS &&
           cl().EnqueueWriteBuffer(queue(), buffer.get(), CL_TRUE, 0, 1, &mark, 0, nullptr, nullptr) == CL_SUCCESS &&
           cl().Finish(queue()) == CL_SUCCESS && *host.data() == mark;
}

cl_program DeviceContext::build(const std::string& text, const std::string& options) {
    Owned<cl_program>& built = programs_[{text, options}];
    if (built) return built.get();
    const char* start = text.c_str();
    cl_int status = CL_SUCCESS;
    Owned<cl_program> program{cl().CreateProgramWithSource(context(), 1, &start, nullptr, &status)};
    check(status, "hand the source to device " + device_.description());
    status = cl().BuildProgram(program.get(), 1, &device_.id, (options + own_build_option(device_)).c_str(), nullptr,
                               nullptr);
    if (status == CL_BUILD_PROGRAM_FAILURE || status == CL_INVALID_BUILD_OPTIONS) {
        const std::string log =
            info_text(cl().GetProgramBuildInfo, program.get(), device_.id, cl_program_build_info{CL_PROGRAM_BUILD_LOG});
        std::string message =
            fmt::format("the source does not build for device {}: {}. The compiler's log:", device_.description(),
                        status_name(status));
        for (const std::string& line : split(trim(log), '\n')) message += "\n  " + printable(line);
        throw InputError{message};
    }
    check(status, "build the source for device " + device_.description());
    built = std::move(program);
    return built.get();
}

}  // namespace soctwin::bridge
