#pragma once

#include <cstdint>
#include <vector>

#include "workloads/description/split.hpp"

namespace soctwin {

/// Consecutive work-groups, numbered with dimension 0 running fastest.
struct GroupRange {
    std::uint64_t first = 0;
    std::uint64_t count = 0;
};

/// One contiguous range per share. Each boundary is the work-group nearest to the shares before it.
std::vector<GroupRange> apportion(std::uint64_t groups, const std::vector<double>& shares);

/// Hands a launch's work-groups, in order, to whichever device asks next.
///
/// Dynamic chunks have one size, 1/16 of an even share. Guided chunks are half of an even share of
/// what is left, down to a quarter of the dynamic size. A chunk is a whole number of the asking
/// device's waves, except the last.
class ChunkQueue {
public:
    /// `method` is dynamic or guided.
    ChunkQueue(SplitMethod method, std::uint64_t groups, std::size_t devices);

    /// `wave` is how many work-groups the device runs at once. The range is empty when none is left.
    GroupRange take(std::uint64_t wave);

private:
    SplitMethod method_;
    std::uint64_t groups_;
    std::uint64_t devices_;
    std::uint64_t next_ = 0;
};

}  // namespace soctwin
