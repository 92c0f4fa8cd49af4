#pragma once

#include <algorithm>
#include <cmath>

#include "common/units.hpp"

namespace soctwin {

/// The temperatures from `low` to `high`, both included. By default that is all of them.
struct Band {
    Celsius low{-HUGE_VAL};
    Celsius high{HUGE_VAL};

    static Band none() { return {Celsius{HUGE_VAL}, Celsius{-HUGE_VAL}}; }

    bool holds(Celsius reading) const { return reading >= low && reading <= high; }
    void narrow_to(Band other) { *this = {std::max(low, other.low), std::min(high, other.high)}; }
    void keep_from(Celsius edge) { low = std::max(low, edge); }
    /// It keeps a little less than that, which at most wakes a zone in vain.
    void keep_under(Celsius edge) {
        if (edge <= high) high = edge - Kelvin{1e-9};
    }
    /// Keeps the side of the edge on which the reading lies. The edge itself belongs to the upper side.
    void keep_side(Celsius edge, Celsius reading) { reading >= edge ? keep_from(edge) : keep_under(edge); }
};

}  // namespace soctwin
