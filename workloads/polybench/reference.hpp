#pragma once

#include <cstddef>
#include <vector>

#include "workloads/description/program.hpp"

namespace soctwin {

/// Computes one launch of a Polybench program in plain C++, with sums in double precision.
/// `buffers` holds the content of each of the program's buffers.
void run_reference(const Program& program, std::size_t launch, const std::vector<std::byte*>& buffers);

}  // namespace soctwin
