#pragma once

#include <vector>

#include "common/units.hpp"

namespace soctwin {

/// Carries a thermal cap from one clock to another: the fastest of `frequencies` that is at most `share` of their top,
/// or else the slowest. They are sorted, slowest first.
inline std::size_t point_at_share_of_top(const std::vector<Hertz>& frequencies, double share) {
    constexpr double rounding = 1e-9;
    std::size_t point = frequencies.size() - 1;
    while (point > 0 && frequencies[point] / frequencies.back() > share + rounding) --point;
    return point;
}

}  // namespace soctwin
