#pragma once

#include <functional>

#include "calibration/studies/fitting/fitted_key.hpp"
#include "calibration/studies/fitting/priors.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin {

/// A positive value of a platform that a fit is to determine.
struct PlatformConstant {
    /// Its dotted path in a platform's file.
    std::string key;
    Dimension dimension = Dimension::number;
    LogNormalPrior prior;
    /// Takes the value in base units.
    std::function<void(Platform&, double)> set;
};

/// Returns each difference between a trial platform and the measurements, divided by its expected noise.
using PlatformResiduals = std::function<std::vector<double>(const Platform&)>;

struct FittedPlatform {
    /// With the fitted values in place.
    Platform board;
    std::vector<FittedKey> keys;
};

}  // namespace soctwin
