#pragma once

#include "workloads/coherence/linear_index.hpp"
#include "workloads/description/kernel_program.hpp"

namespace soctwin {

/// One subscript of a buffer in a kernel's source.
struct Reference {
    /// Every byte that it may reach.
    LinearIndex bytes;
    bool is_write = false;
};

/// Whether the source casts to a pointer that is not const, through which it could write a const buffer.
bool casts_to_writable(const std::string& source);

/// For each of a launch's arguments, all the references through it. Nothing for a buffer that the source uses in any
/// other way than by subscripts that are linear in the ids, the arguments and the counters of plain loops.
std::vector<std::optional<std::vector<Reference>>> find_references(const KernelProgram& program, std::size_t launch);

}  // namespace soctwin
