#pragma once

#include <cstdint>
#include <vector>

namespace soctwin::profiler {

/// The share of accesses whose 64-byte line was used within the last 1, 4, 16... KiB of distinct lines.
/// The first half of the stream only warms up, and the list ends where it would reach further than that half.
std::vector<double> reuse_shares(const std::vector<std::uint64_t>& addresses);

}  // namespace soctwin::profiler
