#pragma once

#include "calibration/validate/check_group.hpp"

namespace soctwin::mali {

/// The Mali's time and power at its five inner clocks, from a fit at the two ends.
CheckGroup sweep_checks();

}  // namespace soctwin::mali
