#pragma once

#include "calibration/validate/check_group.hpp"

namespace soctwin::rk3399 {

/// Each network's time, energy and mixed runs, on a board that was fitted to the others.
CheckGroup network_checks();

}  // namespace soctwin::rk3399
