#pragma once

#include <algorithm>
#include <vector>

#include "common/quantile.hpp"

namespace soctwin {

/// The h for which a further measurement should lie between a prediction over 1 + h and times 1 + h, nine times in ten.
/// `ratios` are earlier predictions over their measurements. With few of them it is their largest miss.
inline double half_width(std::vector<double> ratios) {
    constexpr double coverage = 0.9;
    for (double& ratio : ratios) ratio = std::max(ratio, 1 / ratio) - 1;
    const auto count = static_cast<double>(ratios.size());
    // The further measurement counts as one more among them.
    return quantile(ratios, coverage * (count + 1) / count);
}

}  // namespace soctwin
