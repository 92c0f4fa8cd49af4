#include "workloads/description/chunks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace soctwin {
namespace {

constexpr std::uint64_t dynamic_chunks_per_device = 16;

std::uint64_t divide_up(std::uint64_t count, std::uint64_t by) { return (count + by - 1) / by; }

}  // namespace

std::vector<GroupRange> apportion(std::uint64_t groups, const std::vector<double>& shares) {
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    std::vector<GroupRange> ranges;
    ranges.reserve(shares.size());
    double so_far = 0;
    std::uint64_t first = 0;
    for (const double share : shares) {
        so_far += share;
        const auto end = static_cast<std::uint64_t>(std::round(so_far / total * static_cast<double>(groups)));
        ranges.push_back({first, end - first});
        first = end;
    }
    return ranges;
}

ChunkQueue::ChunkQueue(SplitMethod method, std::uint64_t groups, std::size_t devices)
    : method_{method}, groups_{groups}, devices_{devices} {}

GroupRange ChunkQueue::take(std::uint64_t wave) {
    const std::uint64_t left = groups_ - next_;
    std::uint64_t size = divide_up(groups_, dynamic_chunks_per_device * devices_);
    if (method_ == SplitMethod::guided) size = std::max(divide_up(left, 2 * devices_), divide_up(size, 4));
    const GroupRange chunk{next_, std::min(divide_up(size, wave) * wave, left)};
    next_ += chunk.count;
    return chunk;
}

}  // namespace soctwin
