#include "workloads/coherence/byte_ranges.hpp"

#include <algorithm>

namespace soctwin {

ByteRanges::ByteRanges(std::vector<ByteRange> ranges) {
    std::sort(ranges.begin(), ranges.end(), [](ByteRange a, ByteRange b) { return a.first < b.first; });
    for (const ByteRange range : ranges) {
        if (range.end <= range.first) continue;
        if (ranges_.empty() || ranges_.back().end < range.first) ranges_.push_back(range);
        ranges_.back().end = std::max(ranges_.back().end, range.end);
    }
}

std::uint64_t ByteRanges::bytes() const {
    std::uint64_t sum = 0;
    for (const ByteRange range : ranges_) sum += range.size();
    return sum;
}

ByteRanges ByteRanges::operator|(const ByteRanges& other) const {
    std::vector<ByteRange> both = ranges_;
    both.insert(both.end(), other.begin(), other.end());
    return ByteRanges{std::move(both)};
}

ByteRanges ByteRanges::operator-(const ByteRanges& other) const {
    ByteRanges left;
    auto cut = other.begin();
    for (ByteRange range : ranges_) {
        while (cut != other.end() && cut->end <= range.first) ++cut;
        for (auto each = cut; each != other.end() && each->first < range.end; ++each) {
            if (each->first > range.first) left.ranges_.push_back({range.first, each->first});
            range.first = each->end;
        }
        if (range.first < range.end) left.ranges_.push_back(range);
    }
    return left;
}

}  // namespace soctwin
