#include "workloads/profiler/oclgrind/kernel_shape.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include "common/text/strings.hpp"
#include "workloads/profiler/oclgrind/operations.hpp"

namespace soctwin::profiler {
namespace {

using llvm::dyn_cast;
using llvm::Instruction;
using llvm::isa;
using llvm::Value;

constexpr unsigned private_address_space = 0;
constexpr unsigned local_address_space = 3;

/// The operand that an instruction passes on unchanged but for its width; null if it does more.
const Value* resized(const Instruction& instruction) {
    if (isa<llvm::SExtInst, llvm::ZExtInst, llvm::TruncInst, llvm::FreezeInst>(instruction))
        return instruction.getOperand(0);
    if (isa<llvm::BitCastInst>(instruction) && instruction.getType()->isPointerTy()) return instruction.getOperand(0);
    const auto* mask =
        instruction.getOpcode() == Instruction::And ? dyn_cast<llvm::ConstantInt>(instruction.getOperand(1)) : nullptr;
    return mask != nullptr && mask->getValue().isMask(32) ? instruction.getOperand(0) : nullptr;
}

/// How values change from one iteration of a loop to the next. LLVM's scalar evolution gives up on steps such as
/// get_global_size(0), which it cannot tell are constant.
class Evolution {
public:
    enum Kind { constant, linear, other };

    explicit Evolution(const llvm::Loop& loop) : loop_{loop} {}

    Kind of(const Value* value) {
        const auto* instruction = dyn_cast<Instruction>(value);
        if (instruction == nullptr || !loop_.contains(instruction)) return constant;
        if (const auto [known, is_new] = kinds_.try_emplace(value, other); !is_new) return known->second;
        const Kind kind = work_out(*instruction);
        return kinds_[value] = kind;
    }

    /// A counter, or a phi node that the compiler made to carry a linear value into the next iteration.
    bool steps_evenly(const Instruction& instruction) {
        const auto* phi = dyn_cast<llvm::PHINode>(&instruction);
        if (phi == nullptr || phi->getParent() != loop_.getHeader() || loop_.getLoopLatch() == nullptr) return false;
        return of(phi) == linear ||
               (phi->getType()->isIntOrPtrTy() && of(phi->getIncomingValueForBlock(loop_.getLoopLatch())) == linear);
    }

private:
    Kind work_out(const Instruction& instruction) {
        if (const auto* phi = dyn_cast<llvm::PHINode>(&instruction)) {
            const llvm::BasicBlock* latch = loop_.getLoopLatch();
            const bool can_count =
                latch != nullptr && phi->getParent() == loop_.getHeader() && phi->getType()->isIntOrPtrTy();
            return can_count && is_step_from(phi, phi->getIncomingValueForBlock(latch)) ? linear : other;
        }
        if (instruction.mayReadOrWriteMemory()) return other;
        int linear_operands = 0;
        for (const Value* operand : instruction.operand_values()) {
            if (of(operand) == other) return other;
            linear_operands += of(operand) == linear ? 1 : 0;
        }
        if (linear_operands == 0) return constant;
        switch (instruction.getOpcode()) {
            case Instruction::Add:
            case Instruction::Sub:
            case Instruction::GetElementPtr: return linear;
            case Instruction::Mul: return linear_operands == 1 ? linear : other;
            case Instruction::Shl: return of(instruction.getOperand(1)) == constant ? linear : other;
            case Instruction::AShr:
                return instruction.isExact() && of(instruction.getOperand(1)) == constant ? linear : other;
            default: return resized(instruction) != nullptr ? linear : other;
        }
    }

    /// Whether `value` is `counter` plus a constant.
    bool is_step_from(const Value* counter, const Value* value) {
        if (value == counter) return true;
        const auto* step = dyn_cast<Instruction>(value);
        if (step == nullptr) return false;
        if (const Value* same = resized(*step)) return is_step_from(counter, same);
        const bool is_sum = step->getOpcode() == Instruction::Add;
        if (!is_sum && step->getOpcode() != Instruction::Sub && !isa<llvm::GetElementPtrInst>(step)) return false;
        const unsigned moving = is_sum && is_fixed(step->getOperand(0)) ? 1 : 0;
        for (unsigned i = 0; i < step->getNumOperands(); ++i) {
            if (i != moving && !is_fixed(step->getOperand(i))) return false;
        }
        return is_step_from(counter, step->getOperand(moving));
    }

    /// Whether the value stays the same in the loop. It does not ask `of`, whose answers would be wrong while it is
    /// still working out the counter.
    bool is_fixed(const Value* value, int depth = 8) const {
        const auto* instruction = dyn_cast<Instruction>(value);
        if (instruction == nullptr || !loop_.contains(instruction)) return true;
        if (depth == 0 || isa<llvm::PHINode>(instruction) || instruction->mayReadOrWriteMemory()) return false;
        return llvm::all_of(instruction->operand_values(),
                            [&](const Value* each) { return is_fixed(each, depth - 1); });
    }

    const llvm::Loop& loop_;
    std::unordered_map<const Value*, Kind> kinds_;
};

std::optional<LoopTest> test_of(const llvm::Loop& loop, Evolution& evolution, const llvm::DominatorTree& dominators) {
    const llvm::BasicBlock* exiting = loop.getExitingBlock();
    if (exiting == nullptr || loop.getLoopLatch() == nullptr || !dominators.dominates(exiting, loop.getLoopLatch()))
        return {};
    const auto* branch = dyn_cast<llvm::BranchInst>(exiting->getTerminator());
    const auto* compare =
        branch != nullptr && branch->isConditional() ? dyn_cast<llvm::ICmpInst>(branch->getCondition()) : nullptr;
    if (compare == nullptr) return {};
    LoopTest test{compare->getOperand(0), compare->getOperand(1)};
    if (evolution.of(test.left) == Evolution::other || evolution.of(test.right) == Evolution::other) return {};
    auto goes_on = loop.contains(branch->getSuccessor(0)) ? compare->getPredicate() : compare->getInversePredicate();
    if (goes_on == llvm::ICmpInst::ICMP_EQ) return {};
    if (llvm::ICmpInst::isGT(goes_on) || llvm::ICmpInst::isGE(goes_on)) {
        std::swap(test.left, test.right);
        goes_on = llvm::ICmpInst::getSwappedPredicate(goes_on);
    }
    test.is_signed = !llvm::ICmpInst::isUnsigned(goes_on);
    test.relation = llvm::ICmpInst::isLT(goes_on)   ? LoopTest::Relation::less
                    : llvm::ICmpInst::isLE(goes_on) ? LoopTest::Relation::less_or_equal
                                                    : LoopTest::Relation::unequal;
    return test;
}

/// A compiler folds arithmetic that is linear in a loop's counters into addressing. The counters' own steps remain.
bool is_folded(const Instruction& instruction, Evolution& evolution) {
    if (!instruction.isBinaryOp() || !instruction.getType()->isIntegerTy()) return false;
    const bool steps_a_counter = llvm::any_of(instruction.users(), [&](const Value* user) {
        return isa<llvm::PHINode>(user) && evolution.of(user) == Evolution::linear;
    });
    return !steps_a_counter && evolution.of(&instruction) != Evolution::other;
}

bool follows_data(const llvm::Function& kernel, const KernelShape& shape) {
    std::vector<const Value*> waiting;
    for (const llvm::BasicBlock& block : kernel) {
        for (const Instruction& instruction : block) {
            if (isa<llvm::GetElementPtrInst>(instruction) || instruction.isTerminator())
                waiting.push_back(&instruction);
        }
    }
    std::unordered_set<const Value*> seen;
    while (!waiting.empty()) {
        const auto* instruction = dyn_cast<Instruction>(waiting.back());
        waiting.pop_back();
        if (instruction == nullptr || instruction->getType()->isFPOrFPVectorTy() || !seen.insert(instruction).second)
            continue;
        const bool is_carried = isa<llvm::PHINode>(instruction) && shape.blocks.at(instruction->getParent()).is_header;
        if (instruction->mayReadFromMemory() || (is_carried && shape.counters.count(instruction) == 0)) return true;
        waiting.insert(waiting.end(), instruction->value_op_begin(), instruction->value_op_end());
    }
    return false;
}

void add_block(KernelShape& shape, const llvm::BasicBlock& block, BlockShape facts, Evolution* evolution) {
    facts.index = shape.blocks.size();
    facts.instructions = block.size();
    facts.first = &block.front();
    for (const Instruction& instruction : block) {
        if (evolution == nullptr || !is_folded(instruction, *evolution))
            facts.arithmetic.add(arithmetic_of(instruction), 1);
        if (evolution != nullptr && evolution->steps_evenly(instruction)) {
            shape.counters.insert(&instruction);
        }
        const Value* address = llvm::getLoadStorePointerOperand(&instruction);
        const unsigned space =
            address != nullptr ? address->getType()->getPointerAddressSpace() : private_address_space;
        shape.needs_whole_groups |= space == local_address_space;
        if (facts.access == nullptr && space != local_address_space && space != private_address_space)
            facts.access = &instruction;
    }
    const bool has_barrier = facts.arithmetic.barriers > 0;
    shape.needs_whole_groups |= has_barrier;
    for (auto loop = facts.loop; loop && has_barrier; loop = shape.loops[*loop].parent)
        shape.loops[*loop].has_barrier = true;
    shape.blocks.emplace(&block, std::move(facts));
}

/// Calls remain only where inlining was refused.
void add_callees(KernelShape& shape, const llvm::Function& caller) {
    for (const llvm::BasicBlock& block : caller) {
        for (const Instruction& instruction : block) {
            const auto* call = dyn_cast<llvm::CallInst>(&instruction);
            const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
            if (callee == nullptr || callee->isDeclaration() || shape.blocks.count(&callee->front()) > 0) continue;
            for (const llvm::BasicBlock& its : *callee) add_block(shape, its, {}, nullptr);
            add_callees(shape, *callee);
        }
    }
}

}  // namespace

KernelShape shape_of(const llvm::Function& kernel) {
    // The analyses only read it.
    const llvm::DominatorTree dominators{const_cast<llvm::Function&>(kernel)};
    const llvm::LoopInfo nest{dominators};
    KernelShape shape;
    std::unordered_map<const llvm::Loop*, std::size_t> index_of;
    std::vector<Evolution> evolutions;
    for (const llvm::Loop* loop : nest.getLoopsInPreorder()) {
        index_of[loop] = shape.loops.size();
        LoopShape& added = shape.loops.emplace_back();
        if (loop->getParentLoop() != nullptr) added.parent = index_of.at(loop->getParentLoop());
        added.test = test_of(*loop, evolutions.emplace_back(*loop), dominators);
        added.tests_first = loop->isLoopExiting(loop->getHeader()) && !loop->isLoopLatch(loop->getHeader());
    }
    for (const llvm::BasicBlock& block : kernel) {
        BlockShape facts;
        facts.is_in_kernel = true;
        facts.is_header = nest.isLoopHeader(&block);
        if (const llvm::Loop* loop = nest.getLoopFor(&block)) facts.loop = index_of.at(loop);
        add_block(shape, block, facts, facts.loop ? &evolutions[*facts.loop] : nullptr);
    }
    add_callees(shape, kernel);
    shape.follows_data = follows_data(kernel, shape);
    return shape;
}

std::string source_line_of(const Instruction* instruction) {
    // The optimiser leaves some instructions without a line; the next one's is near.
    for (; instruction != nullptr; instruction = instruction->getNextNode()) {
        const llvm::DILocation* location = instruction->getDebugLoc().get();
        if (location == nullptr || location->getLine() == 0) continue;
        return printable(location->getFilename().str()) + ":" + std::to_string(location->getLine());
    }
    return "an unknown line";
}

}  // namespace soctwin::profiler
