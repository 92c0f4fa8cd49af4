#pragma once

#include "platform-models/compute/group_cost.hpp"

namespace soctwin {

/// A Mali shader core takes as long as the slowest of its three kinds of pipe, plus overheads
/// (Eq. 14 and 15 of Wang, Ananthanarayanan and Mitra, "OPTiC").
GroupCost tripipe_cost(const Device& core_group, const Demand& demand, const NdRange& range, bool is_in_step = false);

}  // namespace soctwin
