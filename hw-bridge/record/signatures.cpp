#include "hw-bridge/record/signatures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "hw-bridge/opencl/info.hpp"
#include "workloads/description/element_type.hpp"

namespace soctwin::bridge {
namespace {

// OpenCL 1.2's constants, which the bridge's headers hide.
enum : cl_uint { address_qualifier = 0x1196, type_name = 0x1198, parameter_name = 0x119A };
enum : cl_uint { address_local = 0x119C, address_private = 0x119E };

std::vector<std::string> built_in_types() {
    std::vector<std::string> names;
    for (const std::string& scalar : element_type_names()) {
        for (const char* lanes : {"", "2", "3", "4", "8", "16"}) names.push_back(scalar + lanes);
    }
    return names;
}

bool is_a_typedef(const std::string& type) {
    const std::vector<std::string> known = built_in_types();
    return std::count(known.begin(), known.end(), type) == 0 && !starts_with(type, "struct ") &&
           !starts_with(type, "half") && !starts_with(type, "image") && type != "sampler_t" && type != "void";
}

Owned<cl_kernel> kernel_in(DeviceContext& device, const std::string& text, const std::string& options,
                           const std::string& name) {
    return Owned<cl_kernel>{cl().CreateKernel(device.build(text, options), name.c_str(), nullptr)};
}

/// The compiler names a typedef by its own name. So a further kernel requires a work-group size that tells which type
/// it stands for, and can be asked for that without being run.
std::string resolved(DeviceContext& device, const std::string& text, const std::string& options,
                     const std::string& type) {
    const std::vector<std::string> known = built_in_types();
    std::string code = "1";
    for (std::size_t i = 0; i < known.size(); ++i) {
        const std::string term = fmt::format("\n + {} * __builtin_types_compatible_p({}, {})\n", i + 1, type, known[i]);
        code += starts_with(known[i], "double") ? "\n#ifdef cl_khr_fp64" + term + "#endif\n" : term;
    }
    try {
        const Owned<cl_kernel> probe = kernel_in(
            device,
            fmt::format("{}\n__kernel __attribute__((reqd_work_group_size({}, 1, 1))) void soctwin_type(void) {{}}\n",
                        text, code),
            options, "soctwin_type");
        const std::size_t index =
            info_value<std::array<std::size_t, 3>>(cl().GetKernelWorkGroupInfo, probe.get(), device.device().id,
                                                   cl_kernel_work_group_info{CL_KERNEL_COMPILE_WORK_GROUP_SIZE})[0] -
            2;
        return index < known.size() ? known[index] : type;
    } catch (const InputError&) {
        // Only compilers that are made from Clang have that built-in.
        return type;
    }
}

}  // namespace

DeviceContext* Signatures::context_for(const std::string& device) {
    for (const OpenClDevice* each : opencl_devices_if_any()) {
        const bool tells = cl().GetKernelArgInfo != nullptr && !starts_with(each->version, "OpenCL 1.1");
        if (each->name == device && tells) return &contexts_.try_emplace(device, *each).first->second;
    }
    return nullptr;
}

std::optional<std::vector<KernelParameter>> Signatures::of(const std::string& text, const RecordedSource& source,
                                                           const std::string& kernel) {
    DeviceContext* device = context_for(source.device);
    const Owned<cl_kernel> built =
        device != nullptr ? kernel_in(*device, text, source.options + " -cl-kernel-arg-info", kernel) : nullptr;
    if (!built) return inspect_kernel(text, kernel).parameters;
    std::vector<KernelParameter> parameters(
        info_value<cl_uint>(cl().GetKernelInfo, built.get(), cl_kernel_info{CL_KERNEL_NUM_ARGS}));
    for (cl_uint i = 0; i < parameters.size(); ++i) {
        const auto space = info_value<cl_uint>(cl().GetKernelArgInfo, built.get(), i, cl_uint{address_qualifier});
        if (space == 0) return inspect_kernel(text, kernel).parameters;
        KernelParameter& parameter = parameters[i];
        parameter.name = info_text(cl().GetKernelArgInfo, built.get(), i, cl_uint{parameter_name});
        parameter.kind = space == address_private ? KernelParameter::Kind::value
                         : space == address_local ? KernelParameter::Kind::local
                                                  : KernelParameter::Kind::global;
        parameter.type =
            trim(replace_all(info_text(cl().GetKernelArgInfo, built.get(), i, cl_uint{type_name}), "*", ""));
        if (space != address_local && is_a_typedef(parameter.type))
            parameter.type = resolved(*device, text, source.options, parameter.type);
    }
    return parameters;
}

}  // namespace soctwin::bridge
