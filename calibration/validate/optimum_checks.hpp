#pragma once

#include <memory>

#include "calibration/validate/held_out_twins.hpp"

namespace soctwin {

/// What `optimize` chooses, against the optima that OPTiC's authors found by exhaustive measurement.
CheckGroup optimum_checks(std::shared_ptr<optic::HeldOutTwins> twins);

/// The twin's ED² settings beside Prakash's Table II, and its gains beside both papers'.
CheckGroup gain_checks();

}  // namespace soctwin
