#pragma once

#include <array>

#include "include/soctwin/result.hpp"
#include "sim/scenario/scenario.hpp"
#include "workloads/description/corun_class.hpp"

namespace soctwin {

using SplitRuns = std::array<Result, std::tuple_size_v<SplitTimes>>;

/// Simulates the splits at the scenario's clocks. Several devices of one kind share their side's
/// work by speed. Throws an InputError without both kinds, and a RunError if a run does not finish.
SplitRuns run_splits(Scenario scenario);

}  // namespace soctwin
