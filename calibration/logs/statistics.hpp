#pragma once

#include <numeric>
#include <vector>

#include "common/quantile.hpp"
#include "common/units.hpp"

namespace soctwin::logs {

/// The usual time between samples, of which there must be two or more.
inline Seconds median_step(std::vector<double> time_s) {
    std::adjacent_difference(time_s.begin(), time_s.end(), time_s.begin());
    time_s.erase(time_s.begin());
    return Seconds{quantile(std::move(time_s), 0.5)};
}

}  // namespace soctwin::logs
