#pragma once

#include <algorithm>

#include "common/trace/trace.hpp"

namespace soctwin {

/// Each sample stands for the time since the one before. Absent if there is no channel, or if it covers less than half
/// of that time.
inline std::optional<double> mean_between(const Channel* channel, Seconds start, Seconds end) {
    if (channel == nullptr || channel->time_s.empty()) return std::nullopt;
    const std::vector<double>& time_s = channel->time_s;
    double sum = 0;
    double covered_s = 0;
    for (auto i = static_cast<std::size_t>(std::upper_bound(time_s.begin() + 1, time_s.end(), start.value()) -
                                           time_s.begin());
         i < time_s.size() && time_s[i - 1] < end.value(); ++i) {
        const double overlap_s = std::min(time_s[i], end.value()) - std::max(time_s[i - 1], start.value());
        sum += overlap_s * channel->value[i];
        covered_s += overlap_s;
    }
    return covered_s > 0.5 * (end - start).value() ? std::optional{sum / covered_s} : std::nullopt;
}

}  // namespace soctwin
