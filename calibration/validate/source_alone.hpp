#pragma once

#include "calibration/validate/check_group.hpp"
#include "calibration/validate/optic_board_fit.hpp"

namespace soctwin::optic {

/// Fits the devices' `uncorrected` constants (the CPU runtime's cost per work-item, and the
/// Mali's loop and page-walk costs) so that the uncorrected model comes nearest to these kernels' single-device
/// times. The values that `board` has for them are not used.
BoardFit fit_uncorrected(const Platform& board, const std::vector<Kernel>& kernels);

/// Each kernel's single-device times from its profiled demand alone.
CheckGroup source_alone_checks();

}  // namespace soctwin::optic
