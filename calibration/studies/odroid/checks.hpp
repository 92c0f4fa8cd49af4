#pragma once

#include "calibration/validate/check_group.hpp"

namespace soctwin::odroid {

/// Temperature from measured power on the XU3, each log predicted by a twin fitted to the others.
CheckGroup xu3_checks();

/// Clock and temperature from load on the throttling XU4, each log predicted by a twin fitted to the others.
CheckGroup xu4_checks();
CheckGroup fan_checks();

}  // namespace soctwin::odroid
