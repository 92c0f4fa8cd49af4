#pragma once

#include "calibration/studies/fitting/fitted_key.hpp"
#include "calibration/studies/stressberry/study.hpp"
#include "common/trace/trace.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin::stressberry {

struct HeatFit {
    ThermalNetwork network;
    Celsius room;
    /// For every reading of the curve, whether or not it was fitted.
    std::vector<double> predicted_c;
    /// The network's values.
    std::vector<FittedKey> keys;
};

/// The readings of a curve, in degrees Celsius.
Channel read_curve(const Curve& curve, const std::filesystem::path& data);

/// How many of the readings were taken before the stress ended.
std::size_t samples_until_cool_down(const Study& study, const Channel& readings);

/// Fits the board's thermal chain, the room's temperature and the load to the first `samples` readings.
HeatFit fit_heat(const Study& study, const Platform& board, const Curve& curve, const Channel& readings,
                 std::size_t samples);

}  // namespace soctwin::stressberry
