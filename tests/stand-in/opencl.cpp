// In place of hw-bridge/system/shared_library.cpp: the only library is an OpenCL with the devices of an Odroid-XU3.

#include <cstring>
#include <map>

#include "common/text/strings.hpp"
#include "hw-bridge/opencl/api.hpp"
#include "hw-bridge/system/shared_library.hpp"
#include "tests/stand-in/hidden_twin.hpp"
#include "tests/stand-in/kernel_runs.hpp"

// OpenCL leaves these types to the implementation.
struct _cl_device_id {
    const char* name;
    cl_uint compute_units;
    std::optional<std::size_t> gpu;
};
struct _cl_context {
    cl_device_id device;
};
struct _cl_command_queue : _cl_context {};
struct _cl_mem {
    std::vector<char> own;
    char* bytes;
};
struct _cl_program {
    std::string source;
};
struct _cl_kernel {
    soctwin::stand_in::KernelRun run;
    cl_uint arguments;
};
struct _cl_event {
    cl_ulong start_ns;
    cl_ulong end_ns;
};

namespace soctwin::stand_in {
namespace {

std::array<_cl_device_id, 3> devices{{{"ARMv7 processor", 4, std::nullopt}, {"Mali-T628", 4, 0}, {"Mali-T628", 2, 1}}};

/// The three last arguments of each clGet...Info.
struct Answer {
    std::size_t room;
    void* value;
    std::size_t* size;

    cl_int bytes(const void* content, std::size_t count) const {
        if (size != nullptr) *size = count;
        if (value != nullptr && room < count) return CL_INVALID_VALUE;
        if (value != nullptr) std::memcpy(value, content, count);
        return CL_SUCCESS;
    }
    cl_int text(const char* content) const { return bytes(content, std::strlen(content) + 1); }
    template <typename T>
    cl_int operator()(const T& content) const {
        return bytes(&content, sizeof content);
    }
};

cl_int describe_device(cl_device_id device, cl_device_info which, std::size_t room, void* value, std::size_t* size) {
    const Answer answer{room, value, size};
    switch (which) {
        case CL_DEVICE_NAME: return answer.text(device->name);
        case CL_DEVICE_VERSION: return answer.text("OpenCL 1.1");
        case CL_DEVICE_TYPE: return answer(cl_device_type(device->gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU));
        case CL_DEVICE_MAX_COMPUTE_UNITS: return answer(device->compute_units);
        case CL_DEVICE_HOST_UNIFIED_MEMORY: return answer(cl_bool{CL_TRUE});
        case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return answer(cl_ulong{500'000'000});
        case CL_DEVICE_LOCAL_MEM_SIZE: return answer(cl_ulong{32768});
        case CL_DEVICE_MAX_WORK_ITEM_SIZES: return answer(std::array<std::size_t, 3>{256, 256, 256});
        default: return CL_INVALID_VALUE;
    }
}

template <typename Object>
Object* made(Object object, cl_int* status) {
    if (status != nullptr) *status = CL_SUCCESS;
    return new Object{std::move(object)};
}

template <typename Object>
cl_int release(Object* object) {
    delete object;
    return CL_SUCCESS;
}

cl_kernel make_kernel(cl_program program, const char* name, cl_int* status) {
    const std::size_t first = program->source.find(std::string{"void "} + name + "(");
    const std::string header = program->source.substr(first, program->source.find(')', first) - first);
    return made(_cl_kernel{{name, {}, {}, {}}, static_cast<cl_uint>(split(header, ',').size())}, status);
}

cl_int enqueue(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const std::size_t* /*offset*/,
               const std::size_t* global, const std::size_t* local, cl_uint /*waits*/, const cl_event* /*list*/,
               cl_event* event) {
    KernelRun run = kernel->run;
    run.gpu = queue->device->gpu;
    std::copy_n(global, dimensions, run.range.global.begin());
    std::copy_n(local, dimensions, run.range.local.begin());
    const Seconds length = run_kernel(run);
    const auto stamp = [](Seconds time) { return static_cast<cl_ulong>(1e9 * (1 + time.value())); };
    *event = new _cl_event{stamp(twin().time() - length), stamp(twin().time())};
    return CL_SUCCESS;
}

void add_devices(bridge::OpenCl& api) {
    api.GetPlatformIDs = [](cl_uint room, cl_platform_id* list, cl_uint* count) {
        if (count != nullptr) *count = 1;
        std::fill_n(list, room, nullptr);
        return CL_SUCCESS;
    };
    api.GetPlatformInfo = [](auto, auto, auto... rest) { return Answer{rest...}.text("Stand-in"); };
    api.GetDeviceIDs = [](auto, auto, cl_uint room, cl_device_id* list, cl_uint* count) {
        if (count != nullptr) *count = devices.size();
        for (cl_uint i = 0; i < room; ++i) list[i] = &devices.at(i);
        return CL_SUCCESS;
    };
    api.GetDeviceInfo = describe_device;
    api.CreateContext = [](auto, auto, const cl_device_id* device, auto, auto, cl_int* status) {
        return made(_cl_context{*device}, status);
    };
    api.CreateCommandQueue = [](auto, cl_device_id device, auto, cl_int* status) {
        return made(_cl_command_queue{{device}}, status);
    };
    api.Finish = [](auto) { return CL_SUCCESS; };
    api.ReleaseContext = release;
    api.ReleaseCommandQueue = release;
}

void add_buffers(bridge::OpenCl& api) {
    api.CreateBuffer = [](auto, auto, std::size_t size, void* host, cl_int* status) {
        cl_mem memory = made(_cl_mem{std::vector<char>(host != nullptr ? 0 : size), nullptr}, status);
        memory->bytes = host != nullptr ? static_cast<char*>(host) : memory->own.data();
        return memory;
    };
    api.EnqueueReadBuffer = [](auto, cl_mem memory, auto, std::size_t offset, std::size_t size, void* to, auto...) {
        std::memmove(to, memory->bytes + offset, size);
        return CL_SUCCESS;
    };
    api.EnqueueWriteBuffer = [](auto, cl_mem memory, auto, std::size_t offset, std::size_t size, const void* from,
                                auto...) {
        std::memmove(memory->bytes + offset, from, size);
        return CL_SUCCESS;
    };
    api.EnqueueMapBuffer = [](auto, cl_mem memory, auto, auto, std::size_t offset, auto...) -> void* {
        return memory->bytes + offset;
    };
    api.EnqueueUnmapMemObject = [](auto...) { return CL_SUCCESS; };
    api.ReleaseMemObject = release;
}

template <typename Result, typename... Parameters>
void refuse(Result (*&function)(Parameters...)) {
    function = [](Parameters...) -> Result {
        throw RunError{"the stand-in board has no sub-buffers, images or samplers"};
    };
}

void refuse_images(bridge::OpenCl& api) {
    refuse(api.CreateSubBuffer);
    refuse(api.CreateImage2D);
    refuse(api.CreateImage3D);
    refuse(api.CreateSampler);
    refuse(api.ReleaseSampler);
    refuse(api.EnqueueCopyBufferToImage);
    refuse(api.EnqueueCopyImageToBuffer);
}

void add_kernels(bridge::OpenCl& api) {
    api.CreateProgramWithSource = [](auto, auto, const char** text, auto, cl_int* status) {
        return made(_cl_program{*text}, status);
    };
    api.BuildProgram = [](auto...) { return CL_SUCCESS; };
    api.GetProgramBuildInfo = [](auto...) { return CL_INVALID_VALUE; };
    api.CreateKernel = make_kernel;
    api.SetKernelArg = [](cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
        if (size == sizeof(int)) std::memcpy(&kernel->run.integers[index], value, size);
        return CL_SUCCESS;
    };
    api.GetKernelInfo = [](cl_kernel kernel, auto, auto... rest) { return Answer{rest...}(kernel->arguments); };
    api.GetKernelWorkGroupInfo = [](auto, auto, cl_kernel_work_group_info which, auto... rest) {
        return which == CL_KERNEL_WORK_GROUP_SIZE ? Answer{rest...}(std::size_t{256}) : CL_INVALID_VALUE;
    };
    api.EnqueueNDRangeKernel = enqueue;
    api.GetEventInfo = [](auto, auto, auto... rest) { return Answer{rest...}(cl_int{CL_COMPLETE}); };
    api.GetEventProfilingInfo = [](cl_event event, cl_profiling_info which, auto... rest) {
        return Answer{rest...}(which == CL_PROFILING_COMMAND_START ? event->start_ns : event->end_ns);
    };
    api.ReleaseProgram = release;
    api.ReleaseKernel = release;
    api.ReleaseEvent = release;
}

}  // namespace
}  // namespace soctwin::stand_in

namespace soctwin::bridge {

SharedLibrary::SharedLibrary(const std::string& name_or_path)
    : handle_{name_or_path == "libOpenCL.so.1" ? stand_in::devices.data() : nullptr}, problem_{"no such library"} {}

void* SharedLibrary::address_of(const char* name) const {
    OpenCl api;
    stand_in::add_devices(api);
    stand_in::add_buffers(api);
    stand_in::refuse_images(api);
    stand_in::add_kernels(api);
#define SOCTWIN_ENTRY(function) {"cl" #function, reinterpret_cast<void*>(api.function)},
    const std::map<std::string, void*> entries{SOCTWIN_OPENCL_FUNCTIONS(SOCTWIN_ENTRY)};
#undef SOCTWIN_ENTRY
    return is_open() && entries.count(name) > 0 ? entries.at(name) : nullptr;
}

}  // namespace soctwin::bridge
