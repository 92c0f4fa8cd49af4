#pragma once

#include <cstddef>
#include <vector>

namespace soctwin::logs {

struct Correlations {
    /// At lag k, `moved[i]` lies on `fixed[i + k]`.
    std::ptrdiff_t first_lag = 0;
    /// Pearson's correlation of the overlapping parts at each lag from the first on; 0 where one is flat.
    std::vector<double> scores;
};

/// Covers every lag at which half of the shorter series overlaps, in time n log n. Neither may be empty.
Correlations correlate(std::vector<double> fixed, std::vector<double> moved);

}  // namespace soctwin::logs
