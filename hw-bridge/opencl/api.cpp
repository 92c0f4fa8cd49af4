#include "hw-bridge/opencl/api.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <vector>

#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "hw-bridge/system/shared_library.hpp"

namespace soctwin::bridge {
namespace {

SharedLibrary open_library() {
    const char* chosen = std::getenv("SOCTWIN_OPENCL_LIBRARY");
    const std::vector<std::string> names =
        chosen != nullptr && *chosen != '\0'
            ? std::vector<std::string>{chosen}
            : std::vector<std::string>{"libOpenCL.so.1", "libOpenCL.so", "libmali.so", "libMali.so",
                                       "/usr/lib/arm-linux-gnueabihf/mali-egl/libmali.so"};
    std::string first_problem;
    for (const std::string& name : names) {
        SharedLibrary library{name};
        if (library.is_open()) return library;
        if (first_problem.empty()) first_problem = library.problem();
    }
    throw RunError{fmt::format("no OpenCL library: {}. {}", printable(first_problem), how_to_get_opencl())};
}

template <typename Function>
void bind(const SharedLibrary& library, const char* name, Function*& function) {
    function = library.function<Function>(name);
    if (function == nullptr) throw RunError{fmt::format("the OpenCL library has no {}. {}", name, how_to_get_opencl())};
}

OpenCl load() {
    const SharedLibrary library = open_library();
    OpenCl api;
#define SOCTWIN_BIND(name) bind(library, "cl" #name, api.name);
    SOCTWIN_OPENCL_FUNCTIONS(SOCTWIN_BIND)
#undef SOCTWIN_BIND
    api.GetKernelArgInfo =
        library.function<std::remove_pointer_t<decltype(api.GetKernelArgInfo)>>("clGetKernelArgInfo");
    return api;
}

}  // namespace

const OpenCl& cl() {
    static const OpenCl api = load();
    return api;
}

std::string_view how_to_get_opencl() {
    return "For the CPU: apt-get install ocl-icd-libopencl1 pocl-opencl-icd. For a Mali: write the path of libmali.so "
           "in /etc/OpenCL/vendors/mali.icd, or set SOCTWIN_OPENCL_LIBRARY to it. Sensors can be captured without";
}

std::string status_name(cl_int status) {
#define SOCTWIN_NAME(code) \
    case code: return #code;
    switch (status) {
        SOCTWIN_NAME(CL_DEVICE_NOT_AVAILABLE)
        SOCTWIN_NAME(CL_COMPILER_NOT_AVAILABLE)
        SOCTWIN_NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE)
        SOCTWIN_NAME(CL_OUT_OF_RESOURCES)
        SOCTWIN_NAME(CL_OUT_OF_HOST_MEMORY)
        SOCTWIN_NAME(CL_BUILD_PROGRAM_FAILURE)
        SOCTWIN_NAME(CL_MAP_FAILURE)
        SOCTWIN_NAME(CL_INVALID_VALUE)
        SOCTWIN_NAME(CL_INVALID_COMMAND_QUEUE)
        SOCTWIN_NAME(CL_INVALID_MEM_OBJECT)
        SOCTWIN_NAME(CL_INVALID_BUILD_OPTIONS)
        SOCTWIN_NAME(CL_INVALID_KERNEL_NAME)
        SOCTWIN_NAME(CL_INVALID_ARG_VALUE)
        SOCTWIN_NAME(CL_INVALID_ARG_SIZE)
        SOCTWIN_NAME(CL_INVALID_KERNEL_ARGS)
        SOCTWIN_NAME(CL_INVALID_WORK_GROUP_SIZE)
        SOCTWIN_NAME(CL_INVALID_WORK_ITEM_SIZE)
        SOCTWIN_NAME(CL_INVALID_GLOBAL_OFFSET)
        SOCTWIN_NAME(CL_INVALID_BUFFER_SIZE)
        SOCTWIN_NAME(CL_INVALID_GLOBAL_WORK_SIZE)
        default: return fmt::format("OpenCL error {}", status);
    }
#undef SOCTWIN_NAME
}

void check(cl_int status, std::string_view action) {
    if (status != CL_SUCCESS) throw RunError{fmt::format("cannot {}: {}", action, status_name(status))};
}

}  // namespace soctwin::bridge
