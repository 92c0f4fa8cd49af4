#pragma once

#include <array>
#include <string>

#include "common/units.hpp"

// The classes of F. Zhang et al., who co-ran the Rodinia programs on an AMD A10-7850K.
namespace soctwin {

/// With 0 %, 10 %, ... 100 % of the work on the CPU.
using SplitTimes = std::array<Seconds, 11>;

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

/// Two lines, each with an indicator and its thresholds.
std::string indicators_text(const Classification& found);

}  // namespace soctwin
