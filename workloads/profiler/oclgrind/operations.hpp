#pragma once

#include "workloads/profiler/observation.hpp"

namespace llvm {
class Instruction;
}

namespace soctwin::profiler {

/// What one execution adds. Loads, stores, moves and changes of sign add nothing.
Arithmetic arithmetic_of(const llvm::Instruction& instruction);

}  // namespace soctwin::profiler
