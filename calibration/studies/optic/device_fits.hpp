#pragma once

#include "calibration/studies/fitting/platform_constant.hpp"
#include "calibration/studies/optic/kernel_twin.hpp"

// Fits of the devices' timing constants to OPTiC's single-device times. They leave heat out.
namespace soctwin::optic {

/// The kernel's twin without the corrections of its workload file, so that its times follow from its source alone.
KernelTwin uncorrected_twin(const Kernel& kernel, Platform board);

/// Fits the devices' `uncorrected` constants, which are the CPU runtime's cost per work-item and the Mali's loop and
/// page-walk costs, to these kernels' single-device times. The board's own values for them are not used.
FittedPlatform fit_uncorrected(const Platform& board, const std::vector<Kernel>& kernels, const Priors& priors);

/// Fits the Mali's page-walk time for corrected kernels to the GPU-alone times, with every factor at 1.
FittedPlatform fit_page_walk(const Platform& board, const Study& study);

}  // namespace soctwin::optic
