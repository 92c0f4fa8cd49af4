#pragma once

#include "calibration/validate/check_group.hpp"

namespace soctwin::zhang {

/// The co-run classes of the rodinia/ workloads on the A10-7850K, against those of Zhang et al.
CheckGroup corun_class_checks();

}  // namespace soctwin::zhang
