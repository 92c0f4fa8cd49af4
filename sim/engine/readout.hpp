#pragma once

#include "include/soctwin/result.hpp"
#include "platform-models/systemc/soc.hpp"
#include "sim/runtime/runtime.hpp"

namespace soctwin {

/// Only reads, so it changes no result. `runtime` is null on a board without a workload.
State read_state(Soc& soc, const Runtime* runtime);

/// Closes the processors' accounts, so it is for a run that is done.
Result read_result(Soc& soc, const Runtime& runtime, const CommandGraph& graph);

}  // namespace soctwin
