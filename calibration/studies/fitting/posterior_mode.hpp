#pragma once

#include "calibration/studies/fitting/platform_constant.hpp"

namespace soctwin {

/// The most probable values of the constants, found by least squares. It suits residuals that are smooth in them.
FittedPlatform posterior_mode(Platform board, const std::vector<PlatformConstant>& constants,
                              std::size_t residual_count, const PlatformResiduals& residuals_of);

}  // namespace soctwin
