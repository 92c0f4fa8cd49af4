#pragma once

#include "workloads/description/kernel_program.hpp"
#include "workloads/profiler/observation.hpp"

namespace soctwin::profiler {

/// The mean work-item over all runs of a listed launch.
struct TypicalRun {
    Observation seen;
    /// Of the run that it was seen in.
    NdRange range;
};

/// Goes through one iteration, and returns a run for each listed launch. One whose runs are all alike is observed once,
/// and any other at a few places spread over the iteration.
std::vector<TypicalRun> sample_program(const KernelProgram& program, std::uint64_t budget);

}  // namespace soctwin::profiler
