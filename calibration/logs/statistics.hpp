#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "common/units.hpp"

namespace soctwin::logs {

/// The value that this share of the others lies below. `values` must not be empty.
inline double quantile(std::vector<double> values, double share) {
    const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), at, values.end());
    return *at;
}

/// The usual time between samples, of which there must be two or more.
inline Seconds median_step(std::vector<double> time_s) {
    std::adjacent_difference(time_s.begin(), time_s.end(), time_s.begin());
    time_s.erase(time_s.begin());
    return Seconds{quantile(std::move(time_s), 0.5)};
}

}  // namespace soctwin::logs
