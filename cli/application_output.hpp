#pragma once

#include "common/console/program.hpp"
#include "sim/engine/result.hpp"

namespace soctwin::cli {

/// Frames, latencies and the critical path of each application; empty for a workload that is no task graph.
std::string applications_summary(const Result& result);
Json application_json(const ApplicationResult& application, const Result& result);

}  // namespace soctwin::cli
