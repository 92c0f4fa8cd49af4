#pragma once

#include <cmath>
#include <vector>

namespace soctwin {

/// The mean of the absolute values. NaN if there are none.
inline double mean_size(const std::vector<double>& errors) {
    double sum = 0;
    for (const double error : errors) sum += std::abs(error);
    return sum / static_cast<double>(errors.size());
}

}  // namespace soctwin
