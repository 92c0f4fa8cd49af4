#pragma once

#include "calibration/validate/check_group.hpp"

namespace soctwin::prakash {

/// The twin's best ED² settings against Table II of Prakash et al., and its gains against that paper's and OPTiC's.
CheckGroup gain_checks();

}  // namespace soctwin::prakash
