#pragma once

#include "common/yaml/node.hpp"
#include "workloads/profiler/observation.hpp"

namespace soctwin::profiler {

Demand summarise(const Observation& seen, const NdRange& range);

/// Whole numbers in full, others to four digits.
std::string number_text(double value);

/// A demand as a workload file states it.
yaml::Node demand_node(const Demand& demand, const NdRange& range);

/// What else the sample showed, for `profile` to print.
yaml::Node findings_node(const Observation& seen, const NdRange& range);

}  // namespace soctwin::profiler
