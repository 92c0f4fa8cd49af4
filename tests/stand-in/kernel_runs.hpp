#pragma once

#include <map>
#include <optional>
#include <string>

#include "common/demand.hpp"
#include "common/units.hpp"

namespace soctwin::stand_in {

/// One enqueue.
struct KernelRun {
    std::string kernel;
    /// The arguments of four bytes, by position.
    std::map<unsigned, int> integers;
    NdRange range;
    /// Without one it runs on the cores of the thread that enqueues it, as a CPU runtime's pool would.
    std::optional<std::size_t> gpu;
};

/// Returns when it has ended, with the time from its first work-group to its last.
Seconds run_kernel(const KernelRun& run);

}  // namespace soctwin::stand_in
