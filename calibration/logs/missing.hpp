#pragma once

#include <limits>

namespace soctwin::logs {

/// Stands for a cell that holds no number.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

}  // namespace soctwin::logs
