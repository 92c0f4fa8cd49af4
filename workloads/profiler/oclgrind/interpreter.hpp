#pragma once

#include <oclgrind/Plugin.h>

#include <functional>

#include "workloads/profiler/oclgrind/machine.hpp"
#include "workloads/profiler/oclgrind/recorder.hpp"

namespace soctwin::profiler {

/// A work-item that did not end within the limit.
class LimitError : public InputError {
public:
    LimitError(const std::string& message, const Id& its_group) : InputError{message}, group{its_group} {}

    Id group;
};

/// Some items of one work-group, to be run.
struct GroupRun {
    Id group{};
    /// Linear local ids.
    std::vector<std::uint64_t> items;
    /// A loop is sampled if the rest of it would take more instructions than this.
    double patience = 0;
    /// If above 0, the run is dropped without complaint after this many instructions.
    std::uint64_t cut_off = 0;
};

/// Steps chosen work-items of a launch through Oclgrind, and tells a recorder what they do.
class Interpreter final : public oclgrind::Plugin {
public:
    /// `limit` is the most instructions that a work-item may take, or a work-group that has barriers.
    Interpreter(Machine& machine, std::size_t launch, const KernelShape& shape, Recorder& recorder,
                std::uint64_t limit);

    /// For a launch whose indices are known to be wrong. An access outside a buffer then counts as one somewhere in it.
    void forgive_overruns() { forgives_overruns_ = true; }

    /// Starts the launch and calls `work`, within which `run` may be used. Oclgrind itself runs no work-item.
    void during_launch(oclgrind::Kernel& kernel, const std::function<void()>& work);
    /// Throws an InputError, with the source line, on a fault. False if the run was cut off.
    bool run(const GroupRun& request);

    struct Mark {
        std::size_t writes;
        bool has_leapt;
    };

    Mark mark() const { return {overwritten_.size(), has_leapt_}; }
    /// Puts back all that the runs have written to global memory, or all since the mark.
    void undo(Mark mark = {0, false});
    /// The places in a buffer that were written since then, in bytes.
    std::vector<std::uint64_t> written_to(std::size_t buffer) const;
    std::uint64_t instructions() const { return instructions_; }
    /// The first few accesses out of bounds that were let pass.
    const std::vector<std::string>& overruns() const { return overruns_; }
    /// Since the last `undo`.
    bool has_left_out_iterations() const { return has_leapt_; }

    bool isThreadSafe() const override { return false; }
    void workItemBegin(const oclgrind::WorkItem* item) override;
    void kernelBegin(const oclgrind::KernelInvocation* invocation) override { invocation_ = invocation; }
    void instructionExecuted(const oclgrind::WorkItem* item, const llvm::Instruction* instruction,
                             const oclgrind::TypedValue& result) override;
    void log(oclgrind::MessageType type, const char* message) override;
    using Plugin::memoryLoad;
    using Plugin::memoryStore;
    void memoryLoad(const oclgrind::Memory* memory, const oclgrind::WorkItem* item, size_t address,
                    size_t size) override;
    void memoryStore(const oclgrind::Memory* memory, const oclgrind::WorkItem* item, size_t address, size_t size,
                     const uint8_t* data) override;
    void memoryAtomicLoad(const oclgrind::Memory* memory, const oclgrind::WorkItem* item, oclgrind::AtomicOp op,
                          size_t address, size_t size) override;
    void memoryAtomicStore(const oclgrind::Memory* memory, const oclgrind::WorkItem* item, oclgrind::AtomicOp op,
                           size_t address, size_t size) override;

private:
    struct Overwritten {
        std::size_t buffer;
        std::uint64_t offset;
        std::string bytes;
    };

    /// Up to a barrier, the end or instruction number `stop`; false in the last case.
    bool resume(oclgrind::WorkItem& item, Runner& runner, std::uint64_t stop);
    void access(const oclgrind::Memory& memory, std::size_t address, MemoryEvent event);
    void overrun(const oclgrind::Memory& memory, std::size_t address, MemoryEvent event);
    std::string in_context(const std::string& problem) const;

    Machine& machine_;
    std::size_t launch_;
    const KernelShape& shape_;
    Recorder& recorder_;
    std::uint64_t limit_;
    /// By buffer. One that is no image has pixels of 0 bytes.
    std::vector<bool> is_writable_;
    std::vector<std::size_t> pixel_bytes_;
    bool has_met_pixel_ = false;

    const oclgrind::KernelInvocation* invocation_ = nullptr;
    std::function<void()> work_;
    std::exception_ptr failure_;
    Runner* runner_ = nullptr;
    std::string fault_;
    std::uint64_t instructions_ = 0;
    bool has_leapt_ = false;
    std::vector<Overwritten> overwritten_;
    bool forgives_overruns_ = false;
    bool has_read_outside_ = false;
    std::vector<std::string> overruns_;
    std::unordered_set<const llvm::Instruction*> overrunning_;
};

}  // namespace soctwin::profiler
