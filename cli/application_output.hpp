#pragma once

#include <string>

#include "include/soctwin/result.hpp"

namespace soctwin::cli {

/// Frames, latencies and the critical path of each application; empty for a workload that is no task graph.
std::string applications_summary(const Result& result);

}  // namespace soctwin::cli
