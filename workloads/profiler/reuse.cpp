#include "workloads/profiler/reuse.hpp"

#include <algorithm>

namespace soctwin::profiler {
namespace {

constexpr std::uint64_t line_bytes = 64;
constexpr std::size_t nearest_lines = 1024 / line_bytes;
/// 256 KiB, which keeps the plain search below quick.
constexpr std::size_t farthest_lines = 4096;

}  // namespace

std::vector<double> reuse_shares(const std::vector<std::uint64_t>& addresses) {
    std::vector<std::uint64_t> recent_first;
    std::vector<double> shares;
    const std::size_t warm_up = addresses.size() / 2;
    for (std::size_t i = 0; i < addresses.size(); ++i) {
        if (i == warm_up) {
            shares.push_back(0);
            for (std::size_t lines = 4 * nearest_lines; lines <= recent_first.size(); lines *= 4) shares.push_back(0);
        }
        const std::uint64_t line = addresses[i] / line_bytes;
        auto found = std::find(recent_first.begin(), recent_first.end(), line);
        if (found != recent_first.end()) {
            const auto distance = static_cast<std::size_t>(found - recent_first.begin());
            for (std::size_t step = 0; step < shares.size(); ++step) {
                if (distance < nearest_lines << (2 * step)) ++shares[step];
            }
        } else {
            if (recent_first.size() < farthest_lines) recent_first.emplace_back();
            *(found = recent_first.end() - 1) = line;
        }
        std::rotate(recent_first.begin(), found, found + 1);
    }
    for (double& share : shares) share /= static_cast<double>(addresses.size() - warm_up);
    return shares;
}

}  // namespace soctwin::profiler
