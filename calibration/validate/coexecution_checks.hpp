#pragma once

#include "calibration/validate/check_group.hpp"

namespace soctwin {

/// The shipped files against everything that OPTiC publishes and that they were fitted to.
CheckGroup published_checks();

/// OPTiC's co-execution times, each kernel predicted by a twin that was fitted without it.
CheckGroup coexecution_checks();

}  // namespace soctwin
