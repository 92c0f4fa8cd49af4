#pragma once

#include <cmath>
#include <functional>
#include <vector>

namespace soctwin {

/// One unknown of a fit. Scale it so that a change of 1 is large, for example as a logarithm.
struct Unknown {
    double start = 0;
    double least = -30;
    double most = 30;
    /// The mean and standard deviation of a normal prior. A spread of 0 means that there is none.
    double prior = 0;
    double prior_spread = 0;
};

/// Fills in the residuals, each divided by its expected noise.
using Residuals = std::function<void(const std::vector<double>& unknowns, std::vector<double>& residuals)>;

/// The residual whose square is Ceres' soft L1 loss, which Ceres itself would apply only to a whole block.
inline double softened(double residual, double beyond) {
    return residual * std::sqrt(2 / (1 + std::hypot(1.0, residual / beyond)));
}

/// The logarithm of predicted over measured. A thousandth is added to both, so that a prediction of 0 has a slope.
inline double log_ratio(double predicted, double measured) {
    return std::log((predicted + 1e-3 * measured) / (1.001 * measured));
}

struct FitSettings {
    /// Beyond this size a residual counts by its size, not its square. 0 for plain least squares.
    double robust_beyond = 0;
    /// For the finite differences.
    double step = 1e-6;
    /// It stops once a step lowers the cost by less than this share.
    double tolerance = 1e-8;
    /// For residuals in order of time. Errors are then at least what the scatter between this many stretches gives.
    std::size_t stretches = 0;
    /// Starts with short steps, for a problem in which a long one may land in another valley.
    bool is_cautious = false;
};

struct Solution {
    std::vector<double> values;
    /// Standard errors, widened if the residuals are larger than their expected noise.
    std::vector<double> errors;
    /// Row by row, and without regard to `stretches`.
    std::vector<double> covariance;
};

/// Bounded least squares with Ceres. Throws a RunError if the residuals cannot be evaluated.
Solution least_squares(const std::vector<Unknown>& unknowns, std::size_t residual_count, const Residuals& residuals,
                       const FitSettings& settings = {});

}  // namespace soctwin
