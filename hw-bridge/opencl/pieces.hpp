#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "workloads/description/boxes.hpp"

namespace soctwin::bridge {

/// One hand in the dealing of a launch's work-groups. Each hand in turn takes its count, evenly spread,
/// from what the earlier ones left.
struct Deal {
    std::vector<std::uint64_t> counts;
    std::size_t hand = 0;
};

/// In the interleaved layout, turns the ranges into places in their hands. In the other, the deal has no counts.
Deal deal_out(std::vector<GroupRange>& ranges, Layout layout);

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
/// get_num_groups, get_global_size, get_global_offset and get_global_linear_id; these macros give them their
/// whole-range values.
std::string prelude(const RangeView& view);

}  // namespace soctwin::bridge
