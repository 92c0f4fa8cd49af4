#pragma once

#include <optional>

#include "common/units.hpp"
#include "hw-bridge/threads/programs.hpp"
#include "workloads/description/thread_mapping.hpp"

namespace soctwin::bridge {

/// No run keeps more threads than this alive.
inline constexpr std::uint64_t most_live_threads = 4096;

struct ThreadRun {
    Seconds time;
    std::uint64_t page_faults = 0;
    /// Absent where the CPU has no counters or we may not use them.
    std::optional<std::uint64_t> instructions;
    /// Whether they include the kernel's, which do most of a thread's creation.
    bool counts_kernel = false;
};

/// Why the mapping cannot run that many items; empty if it can.
std::string refusal_of(const ThreadMapping& mapping, std::uint64_t items);

/// Runs every item once, on POSIX threads with their default stacks. Throws an InputError with the refusal, before any
/// thread starts, or a RunError, after those that started have ended, if the system will not create another.
ThreadRun run_on_threads(ItemProgram& program, std::uint64_t items, const ThreadMapping& mapping);

}  // namespace soctwin::bridge
