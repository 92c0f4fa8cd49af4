#include "calibration/logs/correlation.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numeric>
#include <unsupported/Eigen/FFT>

namespace soctwin::logs {
namespace {

/// Gives the sums over any stretch of a series at once.
class RunningSums {
public:
    explicit RunningSums(const std::vector<double>& series) {
        for (const double value : series) {
            values_.push_back(values_.back() + value);
            squares_.push_back(squares_.back() + value * value);
        }
    }

    double sum(std::size_t start, std::size_t count) const { return values_[start + count] - values_[start]; }

    /// The sum of squares about the stretch's own mean; 0 where rounding is all there is.
    double spread(std::size_t start, std::size_t count) const {
        const double spread =
            squares_[start + count] - squares_[start] - std::pow(sum(start, count), 2) / static_cast<double>(count);
        return spread > 1e-9 * squares_.back() ? spread : 0;
    }

private:
    std::vector<double> values_{0};
    std::vector<double> squares_{0};
};

void centre(std::vector<double>& series) {
    const double mean = std::accumulate(series.begin(), series.end(), 0.0) / static_cast<double>(series.size());
    for (double& value : series) value -= mean;
}

/// The sum of products at each lag; negative lags count from the end.
std::vector<double> lagged_products(std::vector<double> fixed, std::vector<double> moved) {
    std::size_t size = 4;
    while (size < fixed.size() + moved.size()) size *= 2;
    fixed.resize(size);
    moved.resize(size);
    Eigen::FFT<double> transform;
    std::vector<std::complex<double>> spectrum;
    std::vector<std::complex<double>> moved_spectrum;
    transform.fwd(spectrum, fixed);
    transform.fwd(moved_spectrum, moved);
    for (std::size_t i = 0; i < size; ++i) spectrum[i] *= std::conj(moved_spectrum[i]);
    transform.inv(fixed, spectrum);
    return fixed;
}

}  // namespace

Correlations correlate(std::vector<double> fixed, std::vector<double> moved) {
    centre(fixed);
    centre(moved);
    const RunningSums fixed_sums{fixed};
    const RunningSums moved_sums{moved};
    const std::vector<double> products = lagged_products(fixed, moved);
    const auto least_overlap = static_cast<std::ptrdiff_t>(std::min(fixed.size(), moved.size()) + 1) / 2;
    Correlations result{least_overlap - static_cast<std::ptrdiff_t>(moved.size()), {}};
    for (std::ptrdiff_t lag = result.first_lag; lag + least_overlap <= static_cast<std::ptrdiff_t>(fixed.size());
         ++lag) {
        const auto in_fixed = static_cast<std::size_t>(std::max<std::ptrdiff_t>(lag, 0));
        const auto in_moved = static_cast<std::size_t>(std::max<std::ptrdiff_t>(-lag, 0));
        const std::size_t count = std::min(fixed.size() - in_fixed, moved.size() - in_moved);
        const double covariance =
            products[lag >= 0 ? in_fixed : products.size() - in_moved] -
            fixed_sums.sum(in_fixed, count) * moved_sums.sum(in_moved, count) / static_cast<double>(count);
        const double spreads = fixed_sums.spread(in_fixed, count) * moved_sums.spread(in_moved, count);
        result.scores.push_back(spreads > 0 ? std::min(1.0, covariance / std::sqrt(spreads)) : 0);
    }
    return result;
}

}  // namespace soctwin::logs
