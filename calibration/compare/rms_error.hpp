#pragma once

#include <cmath>
#include <vector>

namespace soctwin {

/// Over the samples from `first` on.
inline double rms_error(const std::vector<double>& predicted, const std::vector<double>& measured,
                        std::size_t first = 0) {
    double squares = 0;
    for (std::size_t i = first; i < measured.size(); ++i) squares += std::pow(predicted[i] - measured[i], 2);
    return std::sqrt(squares / static_cast<double>(measured.size() - first));
}

}  // namespace soctwin
