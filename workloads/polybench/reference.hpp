#pragma once

#include <cstddef>
#include <vector>

#include "workloads/description/kernel_program.hpp"

namespace soctwin {

/// Computes one launch of a Polybench program in plain C++, with sums in double precision.
/// `buffers` holds the content of each of the program's buffers.
void run_reference(const KernelProgram& program, std::size_t launch, const std::vector<std::byte*>& buffers);

}  // namespace soctwin
