#pragma once

#include <string>

#include "workloads/profiler/observation.hpp"

namespace llvm {
class Instruction;
}

namespace soctwin::profiler {

/// The OpenCL or LLVM function that an instruction calls, without its overload; empty if it calls none.
std::string builtin_called_by(const llvm::Instruction& instruction);

/// What one execution adds. Loads, stores, moves and changes of sign add nothing.
Arithmetic arithmetic_of(const llvm::Instruction& instruction);

}  // namespace soctwin::profiler
