#pragma once

#include "common/demand.hpp"
#include "workloads/description/chunks.hpp"

namespace soctwin {

/// What one clEnqueueNDRangeKernel covers, in work-items from the range's origin.
struct Box {
    std::array<std::uint64_t, 3> first{};
    std::array<std::uint64_t, 3> size{1, 1, 1};
};

/// Consecutive work-groups as at most five boxes: the rest of a row and of a plane, whole planes,
/// whole rows, and the start of a row.
std::vector<Box> boxes_of(const NdRange& range, GroupRange groups);

}  // namespace soctwin
