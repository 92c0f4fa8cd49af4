#pragma once

#include "workloads/description/kernel_program.hpp"

namespace soctwin {

/// Reads a launch's `args`, and checks them against the parameters where the source shows those.
std::vector<KernelArgument> read_arguments(const yaml::Fields& launch, const KernelProgram& program,
                                           const KernelFacts& facts);

/// Reads an entry of a command's `args`, whose key is the argument's place, from 0.
void replace_argument(const yaml::Value& value, const KernelProgram& program, KernelCall& call);

}  // namespace soctwin
