#pragma once

#include "workloads/profiler/observation.hpp"

namespace soctwin::profiler {

/// Whether its addresses follow strides in the ids and the loop counters.
bool is_regular(const Site& site, const NdRange& range);

/// The sites as array references. Those that move together a fixed distance apart, as a stencil's do, become
/// one reference with further loops, so that the lines which they share are fetched once.
std::vector<Access> find_references(const Observation& seen, const NdRange& range);

}  // namespace soctwin::profiler
