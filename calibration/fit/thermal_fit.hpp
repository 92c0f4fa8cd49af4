#pragma once

#include "calibration/compare/timeline.hpp"
#include "calibration/fit/fitted_value.hpp"

namespace soctwin {

inline constexpr std::size_t most_thermal_unknowns = 150;

struct ThermalRun {
    /// It must have readings, and power or load.
    const Timeline* line;
    /// From a second board with the same die. Its cooling, room and sensor offsets are fitted apart and dropped.
    bool is_other_board = false;
    /// The time between readings before any thinning.
    Seconds logged_step = {};
    /// Whether a busy core in it switches just as the platform's `capacitance` says.
    bool has_known_activity = false;
};

/// Fits, in `platform`, each heat capacity and resistance, the sensors' offsets and the ambient, and any
/// UnmeteredPower. `document` is the platform's, and tells how a resistance is written.
FittedValues fit_thermal(Platform& platform, const yaml::Node& document, const std::vector<ThermalRun>& runs,
                         const FitScope& scope);

}  // namespace soctwin
