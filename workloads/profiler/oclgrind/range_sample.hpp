#pragma once

#include "workloads/profiler/oclgrind/interpreter.hpp"

// Chooses the work-items of one launch and runs them.
namespace soctwin::profiler {

struct SampledLaunch {
    Interpreter& interpreter;
    Recorder& recorder;
    const KernelShape& shape;
    const NdRange& range;
    /// Instructions to interpret.
    std::uint64_t budget;
};

/// All of the range if that fits the budget. `may_leave_out` allows long loops to be sampled.
Observation sample_range(const SampledLaunch& launch, bool may_leave_out);

/// Lets one work-group stand for all, and gives it up after that many instructions.
Observation sample_one_group(const SampledLaunch& launch, const Id& group, std::uint64_t limit);

}  // namespace soctwin::profiler
