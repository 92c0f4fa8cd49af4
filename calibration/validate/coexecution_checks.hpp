#pragma once

#include <memory>

#include "calibration/validate/held_out_twins.hpp"

namespace soctwin {

/// The shipped files against everything that OPTiC publishes and that they were fitted to.
CheckGroup published_checks();

/// OPTiC's co-execution times, each kernel predicted by a twin that was fitted without it.
CheckGroup coexecution_checks(std::shared_ptr<optic::HeldOutTwins> twins);

}  // namespace soctwin
