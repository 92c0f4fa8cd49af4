#pragma once

#include <algorithm>
#include <cmath>

#include "common/units.hpp"

namespace soctwin {

/// The power of some cores at any temperature, while their clock and their work stay as they are.
struct PowerDraw {
    Watts fixed;
    /// At the reference temperature.
    Watts leakage = {};
    /// What an idle state holds it to.
    Watts most{HUGE_VAL};

    /// `growth` is from `leakage_growth`.
    Watts at(double growth) const { return std::min(fixed + leakage * growth, most); }
};

}  // namespace soctwin
