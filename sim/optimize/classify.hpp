#pragma once

#include <array>

#include "include/soctwin/result.hpp"
#include "sim/scenario/scenario.hpp"

// The classes of F. Zhang et al., who co-ran the Rodinia programs on an AMD A10-7850K.
namespace soctwin {

/// With 0 %, 10 %, ... 100 % of the work on the CPU.
using SplitTimes = std::array<Seconds, 11>;
using SplitRuns = std::array<Result, 11>;

enum class CorunClass { corun_friendly, gpu_dominant, cpu_dominant, performance_similar };

std::string_view name_of(CorunClass kind);

struct Classification {
    /// The best time over that of the better device alone.
    double corun_indicator = 1;
    /// The CPU's time less the GPU's, over the smaller. Positive if the GPU is faster, as the paper's
    /// Eq. 2 has it; its Table I prints the opposite sign.
    double device_indicator = 0;
    CorunClass kind = CorunClass::performance_similar;
};

Classification classify(const SplitTimes& times);

/// Simulates the splits at the scenario's clocks. Several devices of one kind share their side's
/// work by speed. Throws an InputError without both kinds, and a RunError if a run does not finish.
SplitRuns run_splits(Scenario scenario);

}  // namespace soctwin
