#include "hw-bridge/opencl/bound_kernel.hpp"

#include <fmt/core.h>

#include <limits>

#include "common/text/strings.hpp"
#include "hw-bridge/opencl/info.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

std::array<std::size_t, 3> as_sizes(const BoundKernel::Shape& base, const BoundKernel::Shape& added = {}) {
    std::array<std::size_t, 3> sizes{};
    for (std::size_t d = 0; d < 3; ++d) sizes.at(d) = static_cast<std::size_t>(base.at(d) + added.at(d));
    return sizes;
}

/// The device's own time stamps, moved to the host's clock. A driver may fail to give them or give nonsense,
/// and then the host's interval stands.
Interval refine(Interval host, cl_event first, cl_event last) {
    const auto stamp = [](cl_event event, cl_profiling_info which) {
        return info_value<cl_ulong>(cl().GetEventProfilingInfo, event, which);
    };
    const cl_ulong start_ns = stamp(first, CL_PROFILING_COMMAND_START);
    const cl_ulong end_ns = stamp(last, CL_PROFILING_COMMAND_END);
    const Seconds length{static_cast<double>(end_ns - start_ns) * 1e-9};
    if (start_ns == 0 || end_ns <= start_ns || length > host.length()) return host;
    return {host.end - length, host.end};
}

}  // namespace

BoundKernel::BoundKernel(DeviceContext& device, const KernelProgram& program, std::size_t launch,
                         const std::string& prelude, const std::function<cl_mem(std::size_t)>& memory)
    : device_{device}, launch_{program.workload.launches[launch]} {
    const KernelCall& call = program.calls[launch];
    const KernelSource& source = program.sources[call.source];
    for (std::size_t d = 0; d < 3; ++d) {
        if (launch_.range.global.at(d) + call.offset.at(d) <= std::numeric_limits<std::size_t>::max()) continue;
        throw InputError{launch_.place, "the range is too large for a 32-bit machine; make it smaller"};
    }
    cl_int status = CL_SUCCESS;
    kernel_.reset(
        cl().CreateKernel(device.build(prelude + source.text, call.options), launch_.kernel.c_str(), &status));
    if (status == CL_INVALID_KERNEL_NAME) {
        throw InputError{launch_.place, fmt::format("{} has no kernel {}; correct the name",
                                                    quote(source.files[0].string()), quote(launch_.kernel))};
    }
    check(status, "make the kernel " + quote(launch_.kernel));
    set_arguments(call, memory);
    const auto ask = [&](auto zero, cl_kernel_work_group_info which) {
        return info_value<decltype(zero)>(cl().GetKernelWorkGroupInfo, kernel_.get(), device.device().id, which);
    };
    largest_group_ = std::max<std::uint64_t>(ask(std::size_t{}, CL_KERNEL_WORK_GROUP_SIZE), 1);
    // Some runtimes abort in place of reporting this.
    if (const cl_ulong bytes = ask(cl_ulong{}, CL_KERNEL_LOCAL_MEM_SIZE); bytes > device.device().local_memory_bytes) {
        throw InputError{
            launch_.place,
            fmt::format("{} needs {} bytes of local memory; use at most the {} of device {}", quote(launch_.kernel),
                        bytes, device.device().local_memory_bytes, device.device().description())};
    }
}

void BoundKernel::set_arguments(const KernelCall& call, const std::function<cl_mem(std::size_t)>& memory) {
    const auto wanted = info_value<cl_uint>(cl().GetKernelInfo, kernel_.get(), cl_kernel_info{CL_KERNEL_NUM_ARGS});
    if (wanted != call.arguments.size()) {
        throw InputError{launch_.place,
                         fmt::format("the kernel {} takes {} arguments, but 'args' has {}; give one for each",
                                     quote(launch_.kernel), wanted, call.arguments.size())};
    }
    for (cl_uint i = 0; i < wanted; ++i) {
        const KernelArgument& argument = call.arguments[i];
        cl_int status = CL_SUCCESS;
        if (argument.sampler) {
            cl_sampler sampler = objects_.sampler_for(argument);
            status = cl().SetKernelArg(kernel_.get(), i, sizeof(cl_sampler), &sampler);
        } else if (argument.kind == KernelParameter::Kind::global || argument.is_null_pointer) {
            cl_mem buffer = argument.is_null_pointer ? nullptr : objects_.memory_for(argument, memory(argument.buffer));
            status = cl().SetKernelArg(kernel_.get(), i, sizeof(cl_mem), &buffer);
        } else if (argument.kind == KernelParameter::Kind::local) {
            status = cl().SetKernelArg(kernel_.get(), i, argument.local_bytes, nullptr);
        } else {
            status = cl().SetKernelArg(kernel_.get(), i, argument.value.size(), argument.value.data());
        }
        if (status == CL_SUCCESS) continue;
        throw InputError{argument.place, fmt::format("{} refuses argument {}: {}; give the type that it declares",
                                                     quote(launch_.kernel), i + 1, status_name(status))};
    }
}

void BoundKernel::set_values(const ArgumentValues& values) const {
    for (const auto& [place, value] : values)
        check(cl().SetKernelArg(kernel_.get(), static_cast<cl_uint>(place), value.size(), value.data()),
              "set an argument");
}

bool BoundKernel::accepts(const Shape& local) const {
    const Shape& extent = device_.device().largest_group_extent;
    return local[0] * local[1] * local[2] <= largest_group_ && local[0] <= extent[0] && local[1] <= extent[1] &&
           local[2] <= extent[2];
}

std::optional<Interval> BoundKernel::run(const std::vector<Box>& boxes, const Shape& local, const Shape& offset) const {
    std::vector<Owned<cl_event>> events;
    cl_int status = CL_SUCCESS;
    const Seconds start = now();
    objects_.load_images();
    for (const Box& box : boxes) {
        cl_event event = nullptr;
        status = cl().EnqueueNDRangeKernel(
            device_.queue(), kernel_.get(), static_cast<cl_uint>(launch_.range.dimensions),
            as_sizes(box.first, offset).data(), as_sizes(box.size).data(), as_sizes(local).data(), 0, nullptr, &event);
        if (status != CL_SUCCESS) break;
        events.emplace_back(event);
    }
    objects_.store_images();
    const cl_int finished = cl().Finish(device_.queue());
    const Interval host{start, now()};
    if (events.empty() && (status == CL_OUT_OF_RESOURCES || status == CL_INVALID_WORK_GROUP_SIZE)) return std::nullopt;
    if (status == CL_SUCCESS) status = finished;
    // An enqueue that succeeded says nothing about the kernel's fate.
    for (const Owned<cl_event>& event : events) {
        const auto fate =
            info_value<cl_int>(cl().GetEventInfo, event.get(), cl_event_info{CL_EVENT_COMMAND_EXECUTION_STATUS});
        if (status == CL_SUCCESS && fate < 0) status = fate;
    }
    if (status != CL_SUCCESS) {
        check(status, fmt::format("run {} on device {}", quote(launch_.kernel), device_.device().description()));
    }
    return refine(host, events.front().get(), events.back().get());
}

}  // namespace soctwin::bridge
