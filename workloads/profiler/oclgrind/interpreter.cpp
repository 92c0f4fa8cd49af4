#include "workloads/profiler/oclgrind/interpreter.hpp"

#include <fmt/core.h>
#include <llvm/IR/Instructions.h>
#include <oclgrind/Context.h>
#include <oclgrind/KernelInvocation.h>
#include <oclgrind/Memory.h>
#include <oclgrind/WorkGroup.h>
#include <oclgrind/WorkItem.h>

#include <utility>

#include "common/text/strings.hpp"
#include "workloads/profiler/oclgrind/lowering.hpp"

namespace soctwin::profiler {
namespace {

using oclgrind::Size3;
using oclgrind::WorkItem;

/// How far outside a buffer an access may fall: a page, or a row or so of a large array.
constexpr std::int64_t tolerated_bytes = 4096;
constexpr std::int64_t tolerated_part = 16;
constexpr std::size_t most_named_overruns = 3;

Size3 size3(const Id& id) { return {id[0], id[1], id[2]}; }

bool is_real_arithmetic(const llvm::Instruction& instruction) {
    if (!instruction.getType()->isFPOrFPVectorTy()) return false;
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (call == nullptr) return instruction.isBinaryOp();
    return call->arg_size() > 0 && call->getArgOperand(0)->getType()->isFPOrFPVectorTy();
}

bool reads_constant_memory(const llvm::Instruction* instruction) {
    const auto* load = llvm::dyn_cast_or_null<llvm::LoadInst>(instruction);
    return load != nullptr && load->getPointerAddressSpace() == oclgrind::AddrSpaceConstant;
}

}  // namespace

Interpreter::Interpreter(Machine& machine, std::size_t launch, const KernelShape& shape, Recorder& recorder,
                         std::uint64_t limit)
    : Plugin{&machine.context()},
      machine_{machine},
      launch_{launch},
      shape_{shape},
      recorder_{recorder},
      limit_{limit},
      is_writable_(machine.program().buffers.size()),
      pixel_bytes_(is_writable_.size()) {
    for (const KernelArgument& argument : machine.program().calls[launch].arguments) {
        if (argument.kind == KernelParameter::Kind::global && argument.is_written) is_writable_[argument.buffer] = true;
        if (argument.image) pixel_bytes_[argument.buffer] = argument.image->pixel_bytes;
    }
}

void Interpreter::during_launch(oclgrind::Kernel& kernel, const std::function<void()>& work) {
    const NdRange& range = machine_.program().workload.launches[launch_].range;
    work_ = work;
    machine_.context().registerPlugin(this);
    oclgrind::KernelInvocation::run(&machine_.context(), &kernel, static_cast<unsigned>(range.dimensions),
                                    size3(machine_.program().calls[launch_].offset), size3(range.global),
                                    size3(range.local));
    machine_.context().unregisterPlugin(this);
    if (failure_) std::rethrow_exception(failure_);
    if (work_) throw RunError{"Oclgrind could not start the kernel: " + fault_};
}

// Oclgrind reports memory accesses only while it believes that a work-item of its own is running. So all our work is
// done as its first one begins, and the error that it expects from a failed kernel then ends the launch.
void Interpreter::workItemBegin(const WorkItem* /*item*/) {
    if (!work_) return;
    try {
        std::exchange(work_, nullptr)();
    } catch (const oclgrind::FatalError& error) {
        failure_ = std::make_exception_ptr(RunError{"Oclgrind cannot run this kernel: " + printable(error.what())});
    } catch (const std::exception&) {
        failure_ = std::current_exception();
    }
    runner_ = nullptr;
    throw oclgrind::FatalError{"the sample is complete", "", 0};
}

bool Interpreter::run(const GroupRun& request) {
    runner_ = nullptr;
    const Size3 shape = invocation_->getLocalSize();
    oclgrind::WorkGroup group{invocation_, size3(request.group), shape};
    std::vector<Runner> runners;
    std::vector<WorkItem*> items;
    for (const std::uint64_t local : request.items) {
        const Size3 id = items.emplace_back(group.getWorkItem({local, shape}))->getGlobalID();
        const std::uint64_t seed = scramble(group.getGroupIndex()) + (shape_.needs_whole_groups ? 0 : scramble(local));
        runners.push_back({{id.x, id.y, id.z}, request.group, {shape_, request.patience, seed}});
    }
    const std::uint64_t started = instructions_;
    for (bool is_waiting = true; is_waiting;) {
        for (std::size_t i = 0; i < items.size(); ++i) {
            const std::uint64_t from = shape_.needs_whole_groups ? started : instructions_;
            if (resume(*items[i], runners[i], request.cut_off > 0 ? started + request.cut_off : from + limit_))
                continue;
            if (request.cut_off > 0) return false;
            throw LimitError{
                in_context(fmt::format(
                    "is still running after the limit of {} instructions; if it does end, raise --budget", limit_)),
                request.group};
        }
        is_waiting = group.hasBarrier();
        if (is_waiting) group.clearBarrier();
        if (!fault_.empty()) throw InputError{in_context(fault_)};
    }
    return true;
}

bool Interpreter::resume(WorkItem& item, Runner& runner, std::uint64_t stop) {
    if (item.getState() != WorkItem::READY) return true;
    runner_ = &runner;
    for (; item.getState() == WorkItem::READY; ++instructions_) {
        runner.instruction = item.getCurrentInstruction();
        if (instructions_ >= stop) return false;
        if (runner.instruction == &runner.instruction->getParent()->front()) {
            const BlockShape& block = shape_.blocks.at(runner.instruction->getParent());
            recorder_.block(block, block.is_in_kernel ? runner.loops.enter(block, item) : LoopSampler::Event::none,
                            runner);
        }
        item.step();
        if (!fault_.empty()) throw InputError{in_context(fault_)};
    }
    return true;
}

void Interpreter::instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                                      const oclgrind::TypedValue& result) {
    has_met_pixel_ = false;
    finish_conversion(*item, *instruction, result);
    if (std::exchange(has_read_outside_, false)) std::memset(result.data, 0, std::size_t{result.size} * result.num);
    if (const std::uint64_t leap = runner_->loops.leap(); leap > 0 && shape_.counters.count(instruction) > 0) {
        // A phi node's result takes effect after the block's last one, so its operand is still the old value.
        const std::uint64_t step = result.getUInt() - item->getOperand(instruction).getUInt();
        oclgrind::TypedValue{result}.setUInt(result.getUInt() + leap * step);
        has_leapt_ = true;
    } else if (is_real_arithmetic(*instruction)) {
        std::array<std::uint32_t, 3> words{};
        for (unsigned i = 0; i < std::min(3U, instruction->getNumOperands()); ++i) {
            if (!instruction->getOperand(i)->getType()->isFPOrFPVectorTy()) break;
            const oclgrind::TypedValue value = item->getOperand(instruction->getOperand(i));
            const unsigned bytes = std::min(value.size, 4U);
            std::memcpy(&words.at(i), value.data + value.size - bytes, bytes);
        }
        recorder_.operands(words);
    }
}

void Interpreter::log(oclgrind::MessageType type, const char* message) {
    if (type != oclgrind::ERROR || !fault_.empty()) return;
    const std::string_view text{message};
    // `access` judges these.
    if (starts_with(text, "Invalid read") || starts_with(text, "Invalid write") || starts_with(text, "Index (")) return;
    fault_ = "fails: " + printable(text.substr(0, text.find('\n')));
}

void Interpreter::memoryLoad(const oclgrind::Memory* memory, const WorkItem* /*item*/, size_t address, size_t size) {
    access(*memory, address, {Space::global, false, false, 0, 0, size});
}

void Interpreter::memoryStore(const oclgrind::Memory* memory, const WorkItem* /*item*/, size_t address, size_t size,
                              const uint8_t* data) {
    const std::size_t value = std::hash<std::string_view>{}({reinterpret_cast<const char*>(data), size});
    access(*memory, address, {Space::global, true, false, 0, 0, size, false, value});
}

void Interpreter::memoryAtomicLoad(const oclgrind::Memory* memory, const WorkItem* /*item*/, oclgrind::AtomicOp /*op*/,
                                   size_t address, size_t size) {
    access(*memory, address, {Space::global, false, true, 0, 0, size});
}

void Interpreter::memoryAtomicStore(const oclgrind::Memory* memory, const WorkItem* /*item*/, oclgrind::AtomicOp /*op*/,
                                    size_t address, size_t size) {
    access(*memory, address, {Space::global, true, true, 0, 0, size});
}

void Interpreter::access(const oclgrind::Memory& memory, std::size_t address, MemoryEvent event) {
    // Setting up a work-item writes its private memory.
    if (runner_ == nullptr) return;
    event.space = static_cast<Space>(memory.getAddressSpace());
    if (!memory.isAddressValid(address, event.bytes)) return overrun(memory, address, event);
    if (event.space == Space::global) {
        const std::optional<std::size_t> buffer = machine_.buffer_at(address);
        event.buffer = memory.extractBuffer(address) - 1;
        event.offset = memory.extractOffset(address);
        event.is_writable = buffer && is_writable_[*buffer];
        if (reads_constant_memory(runner_->instruction)) event.space = Space::constant;
        if (event.is_store && buffer) {
            overwritten_.push_back(
                {*buffer, event.offset, {static_cast<const char*>(memory.getPointer(address)), event.bytes}});
        }
        // Oclgrind takes an image's channels and neighbours one by one, which a device does in one access.
        if (buffer && pixel_bytes_[*buffer] > 0) {
            if (std::exchange(has_met_pixel_, true)) return;
            event.bytes = pixel_bytes_[*buffer];
            event.offset -= event.offset % event.bytes;
        }
    }
    recorder_.memory(event, *runner_);
}

void Interpreter::overrun(const oclgrind::Memory& memory, std::size_t address, MemoryEvent event) {
    const char* verb = event.is_store ? "writes" : "reads";
    // An address just before a buffer has the number of the one before it.
    const std::size_t half_range = std::size_t{1} << 47U;
    const std::vector<Buffer>& buffers = machine_.program().buffers;
    const std::size_t index = event.space == Space::global
                                  ? machine_.buffer_at(address + half_range).value_or(buffers.size())
                                  : buffers.size();
    const bool is_near_a_buffer = index < buffers.size();
    has_read_outside_ = !event.is_store;
    if (forgives_overruns_) {
        if (is_near_a_buffer) {
            event.buffer = index;
            event.offset = scramble(address) % buffers[index].bytes();
        }
        if (is_near_a_buffer || event.space != Space::global) recorder_.memory(event, *runner_);
        return;
    }
    std::string problem = fmt::format("{} outside its {} memory; check the index and the size", verb,
                                      space_names.at(static_cast<std::size_t>(event.space)));
    bool is_tolerated = !event.is_store && event.space != Space::global;
    if (is_near_a_buffer) {
        const Buffer& buffer = buffers[index];
        const auto bytes = static_cast<std::int64_t>(buffer.bytes());
        const auto offset = static_cast<std::int64_t>(memory.extractOffset(address + half_range) - half_range);
        const std::int64_t last = offset < 0 ? offset : offset + static_cast<std::int64_t>(event.bytes) - 1;
        is_tolerated = std::max(-last, last - bytes) < std::max(tolerated_bytes, bytes / tolerated_part);
        problem =
            fmt::format("{} element {} of {}, which has {}; check the index, the range and the buffer's 'count'", verb,
                        last / static_cast<std::int64_t>(buffer.type->bytes), quote(buffer.name), buffer.count);
    }
    // The iterations that were left out may be to blame, and a fault has the launch run again with all of them.
    if (!is_tolerated || (has_leapt_ && shape_.follows_data)) {
        fault_ = problem;
        return;
    }
    if (overruns_.size() < most_named_overruns && overrunning_.insert(runner_->instruction).second)
        overruns_.push_back(in_context(problem) + ". Devices seldom notice, so the profile goes on without it");
}

std::string Interpreter::in_context(const std::string& problem) const {
    const Launch& launch = machine_.program().workload.launches[launch_];
    std::vector<std::string> id;
    for (std::size_t d = 0; d < launch.range.dimensions; ++d) id.push_back(std::to_string(runner_->id.at(d)));
    return fmt::format("{}: work-item ({}) of {} {}", source_line_of(runner_->instruction), join(id),
                       quote(launch.kernel), problem);
}

void Interpreter::undo(Mark mark) {
    for (; overwritten_.size() > mark.writes; overwritten_.pop_back()) {
        const Overwritten& old = overwritten_.back();
        std::memcpy(machine_.content(old.buffer) + old.offset, old.bytes.data(), old.bytes.size());
    }
    has_leapt_ = mark.has_leapt;
}

std::vector<std::uint64_t> Interpreter::written_to(std::size_t buffer) const {
    std::vector<std::uint64_t> offsets;
    for (const Overwritten& old : overwritten_) {
        if (old.buffer == buffer) offsets.push_back(old.offset);
    }
    return offsets;
}

}  // namespace soctwin::profiler
