#pragma once

#include <unordered_map>
#include <unordered_set>

#include "workloads/profiler/observation.hpp"

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
class Value;
}  // namespace llvm

namespace soctwin::profiler {

/// A loop's only exit: it goes on while `left` stands in `relation` to `right`. Both are linear in the iteration.
struct LoopTest {
    enum class Relation { less, less_or_equal, unequal };

    const llvm::Value* left = nullptr;
    const llvm::Value* right = nullptr;
    Relation relation = Relation::less;
    bool is_signed = true;
};

struct LoopShape {
    std::optional<std::size_t> parent;
    /// Absent if its trip count cannot be foreseen.
    std::optional<LoopTest> test;
    /// Its last pass through the header runs no body.
    bool tests_first = false;
    bool has_barrier = false;
};

struct BlockShape {
    std::size_t index = 0;
    /// The innermost loop that holds it. Only the kernel's own function has loops.
    std::optional<std::size_t> loop;
    bool is_header = false;
    bool is_in_kernel = false;
    std::size_t instructions = 0;
    Arithmetic arithmetic;
    /// Its first load or store of global or constant memory.
    const llvm::Instruction* access = nullptr;
    const llvm::Instruction* first = nullptr;
};

/// What a compiled kernel shows before it runs.
struct KernelShape {
    std::vector<LoopShape> loops;
    std::unordered_map<const llvm::BasicBlock*, BlockShape> blocks;
    /// The phi nodes that change by the same amount in each iteration.
    std::unordered_set<const llvm::Instruction*> counters;
    /// Its work-items wait for each other or share local memory.
    bool needs_whole_groups = false;
    /// A branch or an address depends on a loaded whole number, or on one that earlier iterations computed.
    bool follows_data = false;
};

KernelShape shape_of(const llvm::Function& kernel);

/// "file:line", or "an unknown line".
std::string source_line_of(const llvm::Instruction* instruction);

}  // namespace soctwin::profiler
