#include "workloads/profiler/oclgrind/lowering.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/NoFolder.h>
#include <oclgrind/WorkItem.h>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin::profiler {
namespace {

using llvm::Instruction;
using llvm::Type;
using llvm::Value;
using Builder = llvm::IRBuilder<llvm::NoFolder>;

constexpr const char* scaffolding_mark = "soctwin.scaffolding";
constexpr const char* half_mark = "soctwin.half";

Value* marked(Value* value, const char* mark) {
    if (auto* instruction = llvm::dyn_cast<Instruction>(value))
        instruction->setMetadata(mark, llvm::MDNode::get(value->getContext(), {}));
    return value;
}

bool is_half(const Value* value) { return value->getType()->getScalarType()->isHalfTy(); }

Type* widened(Type* type) {
    return type->getScalarType()->isHalfTy() ? type->getWithNewType(Type::getFloatTy(type->getContext())) : type;
}

Type* bits_of(Type* type) { return type->getWithNewType(Type::getInt16Ty(type->getContext())); }

Value* widen(Builder& builder, Value* value) {
    if (!is_half(value)) return value;
    if (auto* constant = llvm::dyn_cast<llvm::Constant>(value))
        return llvm::ConstantExpr::getFPExtend(constant, widened(value->getType()));
    return marked(
        builder.CreateUIToFP(builder.CreateBitCast(value, bits_of(value->getType())), widened(value->getType())),
        scaffolding_mark);
}

Value* narrow(Builder& builder, Value* value, Type* type) {
    if (value->getType() == type) return value;
    return builder.CreateBitCast(marked(builder.CreateFPToUI(value, bits_of(type)), scaffolding_mark), type);
}

/// The same function for floats. In a mangled name `Dh` is a half, and the name's own length comes before it.
std::string widened_name(const llvm::Function& function) {
    llvm::StringRef name = function.getName();
    std::size_t length = 0;
    if (!name.consume_front("_Z") || name.consumeInteger(10, length))
        return replace_all(function.getName().str(), "f16", "f32");
    const std::string plain = replace_all(name.take_front(length).str(), "convert_half", "convert_float");
    return "_Z" + std::to_string(plain.size()) + plain + replace_all(name.drop_front(length).str(), "Dh", "f");
}

/// Null if it only moves its values.
Value* in_single_precision(Builder& builder, Instruction& instruction) {
    const auto operand = [&](unsigned index) { return widen(builder, instruction.getOperand(index)); };
    Type* type = widened(instruction.getType());
    if (const auto* binary = llvm::dyn_cast<llvm::BinaryOperator>(&instruction))
        return builder.CreateBinOp(binary->getOpcode(), operand(0), operand(1));
    if (const auto* compare = llvm::dyn_cast<llvm::FCmpInst>(&instruction))
        return builder.CreateFCmp(compare->getPredicate(), operand(0), operand(1));
    if (instruction.getOpcode() == Instruction::FNeg) return builder.CreateFNeg(operand(0));
    if (llvm::isa<llvm::FPExtInst, llvm::FPTruncInst>(instruction)) return builder.CreateFPCast(operand(0), type);
    if (const auto* cast = llvm::dyn_cast<llvm::CastInst>(&instruction);
        cast != nullptr && !llvm::isa<llvm::BitCastInst>(cast))
        return builder.CreateCast(cast->getOpcode(), operand(0), type);
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    const auto is_pointer = [](const llvm::Use& each) { return each->getType()->isPointerTy(); };
    if (callee == nullptr || !callee->isDeclaration() || llvm::any_of(call->args(), is_pointer)) return nullptr;
    std::vector<Value*> arguments(call->arg_size());
    std::vector<Type*> types(arguments.size());
    for (unsigned i = 0; i < arguments.size(); ++i) types[i] = (arguments[i] = operand(i))->getType();
    return builder.CreateCall(instruction.getModule()->getOrInsertFunction(widened_name(*callee),
                                                                           llvm::FunctionType::get(type, types, false)),
                              arguments);
}

/// Oclgrind cannot read a constant of that type.
void replace_half_constants(Instruction& instruction) {
    for (llvm::Use& use : instruction.operands()) {
        auto* constant = llvm::dyn_cast<llvm::Constant>(use.get());
        if (constant == nullptr || !is_half(constant) || llvm::isa<llvm::UndefValue>(constant)) continue;
        // At the function's start it serves a phi node too.
        Builder builder{&*instruction.getFunction()->front().getFirstInsertionPt()};
        use.set(builder.CreateBitCast(llvm::ConstantExpr::getBitCast(constant, bits_of(constant->getType())),
                                      constant->getType()));
    }
}

/// Null unless it is an intrinsic on integers that Oclgrind lacks. Only its last step counts as an operation.
Value* spelled_out(Builder& builder, const llvm::IntrinsicInst& call) {
    const auto step = [](Value* value) { return marked(value, scaffolding_mark); };
    if (const auto* extreme = llvm::dyn_cast<llvm::MinMaxIntrinsic>(&call)) {
        return builder.CreateSelect(
            step(builder.CreateICmp(extreme->getPredicate(), extreme->getLHS(), extreme->getRHS())), extreme->getLHS(),
            extreme->getRHS());
    }
    const llvm::Intrinsic::ID id = call.getIntrinsicID();
    if (!call.getType()->isIntOrIntVectorTy() || call.arg_size() < 2) return nullptr;
    Value* first = call.getArgOperand(0);
    Value* second = call.getArgOperand(1);
    const auto number = [&](std::uint64_t value) { return llvm::ConstantInt::get(call.getType(), value); };
    if (id == llvm::Intrinsic::abs)
        return builder.CreateSelect(step(builder.CreateICmpSLT(first, number(0))), step(builder.CreateNeg(first)),
                                    first);
    if (id == llvm::Intrinsic::usub_sat)
        return builder.CreateSelect(step(builder.CreateICmpUGT(first, second)), step(builder.CreateSub(first, second)),
                                    number(0));
    if (id != llvm::Intrinsic::fshl && id != llvm::Intrinsic::fshr) return nullptr;
    // The other half is shifted in two steps, since a shift by the whole width is undefined.
    const unsigned last_bit = call.getType()->getScalarSizeInBits() - 1;
    Value* count = step(builder.CreateAnd(call.getArgOperand(2), number(last_bit)));
    Value* rest = step(builder.CreateSub(number(last_bit), count));
    const bool is_left = id == llvm::Intrinsic::fshl;
    Value* high =
        is_left ? builder.CreateShl(first, count) : builder.CreateShl(step(builder.CreateShl(first, number(1))), rest);
    Value* low = is_left ? builder.CreateLShr(step(builder.CreateLShr(second, number(1))), rest)
                         : builder.CreateLShr(second, count);
    return builder.CreateOr(step(high), step(low));
}

void lower(Instruction& instruction) {
    if (llvm::isa<llvm::NoAliasScopeDeclInst, llvm::AssumeInst>(instruction)) {
        instruction.eraseFromParent();
        return;
    }
    const bool has_half = is_half(&instruction) || llvm::any_of(instruction.operand_values(), is_half);
    Builder builder{&instruction};
    Value* replacement = nullptr;
    if (has_half) {
        Value* wide = in_single_precision(builder, instruction);
        if (wide == nullptr) return replace_half_constants(instruction);
        replacement = narrow(builder, llvm::isa<llvm::CastInst>(instruction) ? wide : marked(wide, half_mark),
                             instruction.getType());
    } else if (const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction)) {
        replacement = spelled_out(builder, *intrinsic);
    }
    if (replacement == nullptr) return;
    instruction.replaceAllUsesWith(replacement);
    instruction.eraseFromParent();
}

}  // namespace

std::string lower_for_oclgrind(const std::string& bitcode) {
    llvm::LLVMContext context;
    auto module = llvm::parseBitcodeFile({bitcode, "kernel"}, context);
    if (!module) throw RunError{"Oclgrind's output cannot be read: " + llvm::toString(module.takeError())};
    for (llvm::Function& function : **module) {
        for (Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) lower(instruction);
    }
    std::string lowered;
    llvm::raw_string_ostream stream{lowered};
    llvm::WriteBitcodeToFile(**module, stream);
    return stream.str();
}

bool is_scaffolding(const Instruction& instruction) {
    return instruction.hasMetadataOtherThanDebugLoc() && instruction.hasMetadata(scaffolding_mark);
}

bool was_half_precision(const Instruction& instruction) { return instruction.hasMetadata(half_mark); }

void finish_conversion(const oclgrind::WorkItem& item, const Instruction& instruction, oclgrind::TypedValue result) {
    if (!llvm::isa<llvm::UIToFPInst, llvm::FPToUIInst>(instruction) || !is_scaffolding(instruction)) return;
    const oclgrind::TypedValue given = item.getOperand(instruction.getOperand(0));
    const bool widens = llvm::isa<llvm::UIToFPInst>(instruction);
    for (unsigned lane = 0; lane < result.num; ++lane) {
        llvm::APFloat value = widens ? llvm::APFloat{llvm::APFloat::IEEEhalf(), llvm::APInt{16, given.getUInt(lane)}}
                                     : llvm::APFloat{given.getFloat(lane)};
        bool is_inexact = false;
        value.convert(widens ? llvm::APFloat::IEEEsingle() : llvm::APFloat::IEEEhalf(),
                      llvm::APFloat::rmNearestTiesToEven, &is_inexact);
        result.setUInt(value.bitcastToAPInt().getZExtValue(), lane);
    }
}

}  // namespace soctwin::profiler
