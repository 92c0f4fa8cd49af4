#pragma once

#include "platform-models/compute/group_cost.hpp"

namespace soctwin {

/// The work-groups that one compute unit holds at once, within its slots for wavefronts and groups and its
/// local memory. At least 1.
double resident_groups(const SimtCore& core, const Demand& demand, const NdRange& range);

/// A compute unit takes as long as the slowest of its arithmetic lanes, its cache and its local memory. A partly
/// filled wavefront costs a whole one, and too few wavefronts hide neither the pipeline nor the DRAM.
GroupCost simt_cost(const SimtCore& core, std::size_t core_count, const MemoryPath& path, const Demand& demand,
                    const NdRange& range);

}  // namespace soctwin
