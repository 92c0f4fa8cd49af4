#pragma once

#include "calibration/validate/check_group.hpp"

namespace soctwin::scheduler {

/// The twin's `cfs` against a real kernel's runs in results/scheduler-runs.json.
CheckGroup native_mix_checks();

}  // namespace soctwin::scheduler
