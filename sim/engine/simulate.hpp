#pragma once

#include "common/trace/trace_sink.hpp"
#include "sim/engine/result.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin {

inline constexpr double most_samples_per_channel = 1e7;

/// Runs a scenario, and streams it to `trace` if that is given. Runaway and shutdown are outcomes in
/// the result. Throws an InputError, before any work, if the run would pass its time limit or the
/// trace its length. One call at a time per process.
Result simulate(const Scenario& scenario, TraceSink* trace = nullptr);

}  // namespace soctwin
