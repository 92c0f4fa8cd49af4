#include "workloads/polybench/reference.hpp"

#include <fmt/core.h>

#include <cmath>

#include "common/text/strings.hpp"
#include "workloads/polybench/reference_kernels.hpp"

namespace soctwin {

void run_reference(const KernelProgram& program, std::size_t launch, const std::vector<std::byte*>& buffers) {
    const Launch& described = program.workload.launches[launch];
    const std::vector<KernelArgument>& arguments = program.calls[launch].arguments;
    const auto require = [&](bool holds) {
        if (holds) return;
        throw InputError{described.place,
                         fmt::format("{} with these arguments is not a Polybench kernel; write 'reference: none' to "
                                     "compare with a one-device run",
                                     quote(described.kernel))};
    };
    const auto scalar = [&](const KernelArgument& argument, std::string_view type) {
        require(argument.value.size() == 4);
        return element_type_named(type)->load(argument.value.data());
    };
    const ReferenceKernel* kernel = reference_kernel(described.kernel);
    require(kernel != nullptr && arguments.size() == kernel->parameters.size() + 1);
    const double n = scalar(arguments.back(), "int");
    require(n >= 1);

    ReferenceOperands operands;
    operands.n = static_cast<std::size_t>(n);
    for (std::size_t i = 0; i < kernel->parameters.size(); ++i) {
        if (kernel->parameters[i] == 's') {
            operands.scalars.push_back(scalar(arguments[i], "float"));
            continue;
        }
        require(arguments[i].kind == KernelParameter::Kind::global);
        const Buffer& buffer = program.buffers[arguments[i].buffer];
        const double needed = kernel->parameters[i] == 't' ? n * (n + 1) : std::pow(n, kernel->parameters[i] - '0');
        require(buffer.type->name == "float" && static_cast<double>(buffer.count) >= needed);
        operands.arrays.push_back(reinterpret_cast<float*>(buffers[arguments[i].buffer]));
    }
    kernel->compute(operands);
}

}  // namespace soctwin
