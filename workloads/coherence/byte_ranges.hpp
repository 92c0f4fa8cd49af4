#pragma once

#include <cstdint>
#include <vector>

namespace soctwin {

struct ByteRange {
    std::uint64_t first = 0;
    /// One past the last.
    std::uint64_t end = 0;

    std::uint64_t size() const { return end - first; }
    bool operator==(const ByteRange& other) const { return first == other.first && end == other.end; }
};

/// A set of a buffer's bytes, as rising ranges that do not touch.
class ByteRanges {
public:
    ByteRanges() = default;
    /// In any order; they may overlap.
    explicit ByteRanges(std::vector<ByteRange> ranges);
    static ByteRanges all_of(std::uint64_t bytes) { return ByteRanges{{{0, bytes}}}; }

    auto begin() const { return ranges_.begin(); }
    auto end() const { return ranges_.end(); }
    bool empty() const { return ranges_.empty(); }
    std::uint64_t bytes() const;

    bool operator==(const ByteRanges& other) const { return ranges_ == other.ranges_; }
    ByteRanges operator|(const ByteRanges& other) const;
    ByteRanges operator-(const ByteRanges& other) const;
    ByteRanges operator&(const ByteRanges& other) const { return *this - (*this - other); }

private:
    std::vector<ByteRange> ranges_;
};

}  // namespace soctwin
