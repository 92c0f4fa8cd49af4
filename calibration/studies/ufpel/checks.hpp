#pragma once

#include "calibration/validate/check_group.hpp"

namespace soctwin::ufpel {

/// Each rail's power with a program left out, and the Mali's time and power between the ends of its clocks.
CheckGroup rail_checks();
/// Times from source alone, with a kernel left out.
CheckGroup source_alone_checks();

}  // namespace soctwin::ufpel
