#pragma once

#include <map>

#include "hw-bridge/opencl/pieces.hpp"
#include "hw-bridge/opencl/target.hpp"
#include "workloads/description/kernel_program.hpp"

namespace soctwin::bridge {

/// One way to share out a launch's work-groups.
struct Sharing {
    std::vector<double> shares;
    Layout layout = Layout::contiguous;
};

struct SplitVerdicts {
    /// By launch: how a split changed its result.
    std::map<std::size_t, std::string> faults;
    /// The buffers after all iterations on the one device. Empty if the check was stopped.
    std::vector<HostArray> results;
};

/// What a launch touches may depend on data that earlier iterations made, so later ones are checked too, ever more
/// thinly.
inline bool is_checked(std::uint64_t iteration) { return iteration < 4 || (iteration & (iteration - 1)) == 0; }

/// Runs a program on one lane. Now and then it also runs a launch as each of its sharings would, and compares the
/// bytes.
///
/// The parts run on the same device, so rounding plays no part. They run once as on separate memories, where none sees
/// another's writes, and once last to first in one memory, where each sees those that it would otherwise precede.
SplitVerdicts check_splits(const KernelProgram& program, const Target& target,
                           const std::map<std::size_t, std::vector<Sharing>>& sharings,
                           const ExecutionOptions& options);

}  // namespace soctwin::bridge
