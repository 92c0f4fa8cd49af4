#pragma once

#include "calibration/validate/check_group.hpp"

namespace soctwin::stressberry {

/// The cool-down of each curve, predicted by a fit to its heat-up.
CheckGroup cool_down_checks();

}  // namespace soctwin::stressberry
