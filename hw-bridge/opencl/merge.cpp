#include "hw-bridge/opencl/merge.hpp"

#include <algorithm>
#include <cstring>

namespace soctwin::bridge {

void copy_ranges(const ByteRanges& ranges, const HostArray& source, const HostArray& target) {
    for (const ByteRange range : ranges)
        std::copy_n(source.data() + range.first, range.size(), target.data() + range.first);
}

std::optional<std::uint64_t> merge_changes(const ByteRanges& ranges, const HostArray& before, const HostArray& written,
                                           const HostArray& merged) {
    // Most blocks have one writer, and need no look at their bytes.
    constexpr std::uint64_t block = 256;
    std::optional<std::uint64_t> clash;
    for (const ByteRange range : ranges) {
        for (std::uint64_t start = range.first; start < range.end; start += block) {
            const auto length = static_cast<std::size_t>(std::min(block, range.end - start));
            const std::byte* old = before.data() + start;
            const std::byte* own = written.data() + start;
            std::byte* all = merged.data() + start;
            if (std::memcmp(own, old, length) == 0) continue;
            if (std::memcmp(all, old, length) == 0) {
                std::memcpy(all, own, length);
                continue;
            }
            for (std::size_t at = 0; at < length; ++at) {
                if (own[at] == old[at]) continue;
                if (!clash && all[at] != old[at] && all[at] != own[at]) clash = start + at;
                all[at] = own[at];
            }
        }
    }
    return clash;
}

}  // namespace soctwin::bridge
