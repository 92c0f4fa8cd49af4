#pragma once

#include "calibration/compare/timeline.hpp"

namespace soctwin {

/// The simple model that a physical network has to beat: each sensor is a constant plus a weighted sum of
/// power, low-pass filtered at four fixed time constants. It is fitted to `training` by linear least
/// squares. Returns its RMSE on `test`, as the mean over the sensors, with the level set by the first 2 s.
Kelvin foster_rmse(const Platform& platform, const std::vector<Timeline>& training, const Timeline& test);

}  // namespace soctwin
