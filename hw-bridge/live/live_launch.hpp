#pragma once

#include "hw-bridge/interposer/split_link.hpp"
#include "workloads/description/kernel_program.hpp"

namespace soctwin::bridge {

/// One launch of a running program, as a workload of its own.
struct LiveLaunch {
    /// How the program knows one of the workload's buffers.
    struct Memory {
        std::string id;
        bool is_unchanged = false;
    };

    KernelProgram program;
    std::vector<Memory> memories;
    /// The program left the work-group size to its runtime.
    bool has_free_groups = false;

    const NdRange& range() const { return program.workload.launches.front().range; }
};

/// Throws a RunError about a message that the interposer cannot have written.
[[noreturn]] void refuse_message(const SplitLink::Message& message, std::string_view fault);

/// From the message "ask" or "run", which it may refuse. Its buffers are of bytes, and their content is yet to be
/// given.
LiveLaunch read_live_launch(const SplitLink::Message& message, const StandAloneSource& source,
                            const KernelFacts& facts);

}  // namespace soctwin::bridge
