#pragma once

#include "platform-models/compute/group_cost.hpp"

namespace soctwin {

/// A CPU core runs a work-group item after item, at the pace of its tightest issue limit.
GroupCost cpu_cost(const CpuCore& core, std::size_t core_count, const MemoryPath& path, const Demand& demand,
                   const NdRange& range);

}  // namespace soctwin
