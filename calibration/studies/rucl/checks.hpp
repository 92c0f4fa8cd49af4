#pragma once

#include "calibration/validate/check_group.hpp"

namespace soctwin::rucl {

/// The thread model against the native runs in results/thread-runs.json.
CheckGroup thread_cost_checks();

/// The Pi's twin against the RuCL paper's fastest numbers of threads.
CheckGroup best_count_checks();

}  // namespace soctwin::rucl
