#pragma once

#include "calibration/studies/fitting/platform_constant.hpp"

// A Bayesian fit on a fixed grid. It suits residuals that are rough on a small scale, as throttling makes them, where a
// search for a minimum could end anywhere.
namespace soctwin {

/// The negative log-likelihood (half the sum of the squared residuals) at each combination of the constants' grid
/// values. The first constant changes slowest. The costs of independent measurements may be added.
std::vector<double> costs_on_grid(Platform board, const std::vector<PlatformConstant>& constants,
                                  const PlatformResiduals& residuals_of);

/// The mean of each constant's posterior, in the logarithm, with its standard deviation as the error.
FittedPlatform posterior_means(Platform board, const std::vector<PlatformConstant>& constants,
                               std::vector<double> costs);

}  // namespace soctwin
