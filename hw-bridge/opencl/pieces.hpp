#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "common/demand.hpp"
#include "workloads/description/chunks.hpp"

namespace soctwin::bridge {

/// What one clEnqueueNDRangeKernel covers, in work-items from the range's origin.
struct Box {
    std::array<std::uint64_t, 3> first{};
    std::array<std::uint64_t, 3> size{1, 1, 1};
};

/// Consecutive work-groups as at most five boxes: the rest of a row and of a plane, whole planes,
/// whole rows, and the start of a row.
std::vector<Box> boxes_of(const NdRange& range, GroupRange groups);

/// One hand in the dealing of a launch's work-groups. Each hand in turn takes its count, evenly spread,
/// from what the earlier ones left.
struct Deal {
    std::vector<std::uint64_t> counts;
    std::size_t hand = 0;
};

/// The box that runs some of a hand's work-groups: they stand in one row, and `prelude` renumbers them.
Box dealt_box(const NdRange& range, GroupRange of_hand);

/// How a kernel's work-items must see their range, whatever piece of it is enqueued.
struct RangeView {
    NdRange range;
    std::array<std::uint64_t, 3> offset{};
    bool asks_range_size = false;
    /// No counts in the contiguous layout.
    Deal deal;
};

/// OpenCL C to put before a kernel's source. A global offset keeps get_global_id, but changes get_group_id,
/// get_num_groups, get_global_size and get_global_offset; these macros give them their whole-range values.
std::string prelude(const RangeView& view);

}  // namespace soctwin::bridge
