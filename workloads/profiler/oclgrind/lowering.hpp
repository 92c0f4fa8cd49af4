#pragma once

#include <string>

namespace llvm {
class Instruction;
}

namespace oclgrind {
struct TypedValue;
class WorkItem;
}  // namespace oclgrind

// Rewrites what Clang emits and Oclgrind cannot interpret. Half-precision arithmetic is done in single precision,
// between conversions that the interpreter finishes.
namespace soctwin::profiler {

/// Takes a module as bitcode, and gives it back so.
std::string lower_for_oclgrind(const std::string& bitcode);

/// Whether the instruction only stands for a part of another, and so is no work of the kernel's.
bool is_scaffolding(const llvm::Instruction& instruction);
bool was_half_precision(const llvm::Instruction& instruction);

/// Puts right the result of a conversion to or from half precision, which Oclgrind took for one of an integer.
void finish_conversion(const oclgrind::WorkItem& item, const llvm::Instruction& instruction,
                       oclgrind::TypedValue result);

}  // namespace soctwin::profiler
