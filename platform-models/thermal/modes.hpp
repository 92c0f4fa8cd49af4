#pragma once

#include <vector>

#include "platform-models/description/thermal.hpp"

namespace soctwin {

/// A network at one fan level, as independent first-order modes z with T - ambient = shape z.
struct ThermalModes {
    /// Each mode's inverse time constant.
    std::vector<Hertz> rate;
    /// A row per node and a column per mode; shape' C shape is the identity.
    std::vector<double> shape;
};

/// Throws an InputError if the time constants lie too far apart for double precision.
ThermalModes decompose(const ThermalNetwork& network, std::size_t fan_level);

}  // namespace soctwin
