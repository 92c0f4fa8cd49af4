#pragma once

#include "platform-models/compute/group_cost.hpp"

namespace soctwin {

/// The most work-groups that one core holds at once.
double resident_groups(const TripipeCore& core, const NdRange& range);

/// A Mali shader core takes as long as the slowest of its three kinds of pipe, plus overheads
/// (Eq. 14 and 15 of Wang, Ananthanarayanan and Mitra, "OPTiC").
GroupCost tripipe_cost(const TripipeCore& core, std::size_t core_count, const MemoryPath& path, const Demand& demand,
                       const NdRange& range);

}  // namespace soctwin
