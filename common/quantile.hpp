#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace soctwin {

/// The quantile by nearest rank: the least of the values that at least this `share` of them do not exceed.
/// It is always one of the values, such as a clock that exists. `values` must not be empty.
template <typename Value>
Value quantile(std::vector<Value> values, double share) {
    // Without this, 0.07 of 100 values would round up to the eighth.
    constexpr double rounding_error = 1e-9;
    const auto count = static_cast<double>(values.size());
    const double rank = std::clamp(std::ceil(share * count - rounding_error), 1.0, count);
    const auto chosen = values.begin() + static_cast<std::ptrdiff_t>(rank) - 1;
    std::nth_element(values.begin(), chosen, values.end());
    return *chosen;
}

/// The middle value or, of an even number, the mean of the middle two. `values` must not be empty.
template <typename Value>
Value median(const std::vector<Value>& values) {
    const auto count = static_cast<double>(values.size());
    const Value lower = quantile(values, 0.5);
    return lower + (quantile(values, (count + 1) / 2 / count) - lower) / 2;
}

}  // namespace soctwin
