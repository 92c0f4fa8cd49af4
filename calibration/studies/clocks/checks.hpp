#pragma once

#include "calibration/validate/check_group.hpp"

namespace soctwin::clocks {

/// Times at every clock from those at the corners, on each of the three boards.
CheckGroup xu3_task_checks();
CheckGroup xavier_checks();
/// Also the GPU's time beside CPU traffic.
CheckGroup orin_checks();

}  // namespace soctwin::clocks
