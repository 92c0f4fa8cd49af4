#include "workloads/profiler/oclgrind/operations.hpp"

#include <llvm/IR/Instructions.h>

#include <algorithm>

#include "common/text/strings.hpp"
#include "workloads/profiler/oclgrind/lowering.hpp"

namespace soctwin::profiler {
namespace {

bool starts_with_any(std::string_view name, std::initializer_list<std::string_view> prefixes) {
    return std::any_of(prefixes.begin(), prefixes.end(), [&](auto prefix) { return starts_with(name, prefix); });
}

unsigned lanes_of(const llvm::Type* type) {
    const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
    return vector != nullptr ? vector->getNumElements() : 1;
}

std::string opencl_name(const llvm::Type* type) {
    const unsigned bits = type->getScalarSizeInBits();
    const std::string lanes = lanes_of(type) > 1 ? std::to_string(lanes_of(type)) : "";
    if (type->isFPOrFPVectorTy()) return (bits == 64 ? "double" : bits == 16 ? "half" : "float") + lanes;
    return (bits == 64 ? "long" : bits == 16 ? "short" : bits == 8 ? "char" : "int") + lanes;
}

Arithmetic real(const llvm::Type* type, double per_lane) {
    Arithmetic one;
    one.flops = per_lane * lanes_of(type);
    one.vector_flops = per_lane;
    one.double_flops = type->getScalarType()->isDoubleTy() ? one.flops : 0;
    one.by_type[opencl_name(type)] = 1;
    return one;
}

Arithmetic integer(const llvm::Type* type) {
    Arithmetic one;
    one.integer_ops = 1;
    if (lanes_of(type) > 1) {
        // A comparison's result has one bit a lane, but it takes a register's lane like its operands.
        const unsigned bits = type->getScalarSizeInBits() < 8 ? 32 : type->getScalarSizeInBits();
        one.vector_integer_ops = 1;
        one.vector_integer_bytes = lanes_of(type) * (bits / 8.0);
    }
    one.by_type[opencl_name(type)] = 1;
    return one;
}

Arithmetic with(Arithmetic one, double Arithmetic::*kind, double count) {
    one.*kind = count;
    return one;
}

Arithmetic real_builtin(const std::string& name, const llvm::Type* type) {
    const double lanes = lanes_of(type);
    if (is_one_of(name, {"fabs", "copysign"})) return {};
    if (is_one_of(name, {"fmuladd", "fma", "mad"})) return real(type, 2);
    if (is_one_of(name, {"mix", "cross"})) return real(type, 3);
    if (name == "dot") return real(type, 2 - 1 / lanes);
    if (ends_with(name, "length")) return with(real(type, 2), &Arithmetic::divisions, 1);
    if (ends_with(name, "distance") || ends_with(name, "normalize"))
        return with(real(type, 3), &Arithmetic::divisions, 1);
    if (starts_with_any(name, {"native_", "half_"}) ||
        is_one_of(name, {"sqrt", "rsqrt", "fmod", "remainder", "hypot"})) {
        return with(real(type, 1), &Arithmetic::divisions, lanes);
    }
    if (starts_with_any(name, {"exp", "log", "pow", "sin", "cos", "tan", "asin", "acos", "atan", "erf"}) ||
        is_one_of(name, {"cbrt", "rootn", "lgamma", "lgamma_r", "tgamma"})) {
        return with(real(type, 1), &Arithmetic::functions, lanes);
    }
    return real(type, 1);
}

/// The OpenCL or LLVM function that is called, without its overload; empty if the source defines the function.
std::string builtin_called_by(const llvm::CallInst& call) {
    const llvm::Function* callee = call.getCalledFunction();
    if (callee == nullptr || !callee->isDeclaration()) return {};
    llvm::StringRef name = callee->getName();
    if (name.consume_front("llvm.")) return name.split('.').first.str();
    std::size_t length = 0;
    if (name.consume_front("_Z") && !name.consumeInteger(10, length)) return name.take_front(length).str();
    return name.str();
}

Arithmetic builtin(const llvm::CallInst& call) {
    const std::string name = builtin_called_by(call);
    if (is_one_of(name, {"barrier", "work_group_barrier", "wait_group_events"}))
        return with({}, &Arithmetic::barriers, 1);
    if (starts_with(name, "atom")) return with(integer(call.getType()), &Arithmetic::atomics, 1);
    if (name.empty() || call.getType()->isVoidTy() || call.arg_size() == 0 ||
        starts_with_any(name, {"get_", "vload", "shuffle", "async_", "printf"})) {
        return {};
    }
    const llvm::Type* operands = call.getArgOperand(0)->getType();
    const bool is_real = call.getType()->isFPOrFPVectorTy() && operands->isFPOrFPVectorTy();
    if (!is_real || starts_with_any(name, {"convert_", "select"})) return integer(call.getType());
    return real_builtin(name, lanes_of(operands) > lanes_of(call.getType()) ? operands : call.getType());
}

Arithmetic as_written(const llvm::Instruction& instruction) {
    using Op = llvm::Instruction;
    const llvm::Type* type = instruction.getType();
    switch (instruction.getOpcode()) {
        case Op::FAdd:
        case Op::FSub:
        case Op::FMul: return real(type, 1);
        case Op::FDiv:
        case Op::FRem: return with(real(type, 1), &Arithmetic::divisions, lanes_of(type));
        case Op::SDiv:
        case Op::UDiv:
        case Op::SRem:
        case Op::URem:
            // A constant divisor becomes a multiplication.
            if (llvm::isa<llvm::Constant>(instruction.getOperand(1))) return integer(type);
            return with(integer(type), &Arithmetic::divisions, lanes_of(type));
        case Op::Call: return builtin(llvm::cast<llvm::CallInst>(instruction));
        case Op::Br: return llvm::cast<llvm::BranchInst>(instruction).isConditional() ? integer(type) : Arithmetic{};
        case Op::Switch:
        case Op::ICmp:
        case Op::FCmp:
        case Op::Select:
        case Op::FPToSI:
        case Op::FPToUI:
        case Op::SIToFP:
        case Op::UIToFP:
        case Op::FPExt:
        case Op::FPTrunc: return integer(type);
        default: return instruction.isBinaryOp() ? integer(type) : Arithmetic{};
    }
}

}  // namespace

Arithmetic arithmetic_of(const llvm::Instruction& instruction) {
    if (is_scaffolding(instruction)) return {};
    Arithmetic counted = as_written(instruction);
    if (counted.flops > 0 && was_half_precision(instruction))
        counted.by_type = {{replace_all(counted.by_type.begin()->first, "float", "half"), 1}};
    return counted;
}

}  // namespace soctwin::profiler
