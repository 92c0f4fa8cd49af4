#pragma once

#include <vector>

#include "calibration/compare/thermal_replay.hpp"

namespace soctwin {

PerNode<bool> touches_air(const ThermalNetwork& network);

/// Takes out of a run's errors, which are per sensor and may have gaps, what another start would explain. A run that
/// follows another starts with heat stored where its first readings do not show it. `predicted` is from `start`.
void remove_start_errors(const Thermal& thermal, const Timeline& line, const ThermalDrive& drive,
                         const ThermalStart& start, const std::vector<Series>& predicted, std::vector<Series>& errors);

}  // namespace soctwin
