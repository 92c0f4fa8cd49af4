#pragma once

#include "calibration/studies/fitting/platform_constant.hpp"
#include "calibration/studies/networks/measured.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin::rk3399 {

struct FittedBoard : FittedPlatform {
    /// What a new clock cost a CPU in the mixed runs. It is those runs' way of setting one, and is not shipped.
    Seconds clock_change;
};

/// Fits the devices' `layers` and the board's power. The board's own values for them are not used.
FittedBoard fit_board(const Platform& board, const std::vector<Network>& networks);

/// The twin's time for each block, on one device at one clock.
std::vector<Seconds> block_times(const Network& network, const Scenario& twin, const BlockSetting& setting);

/// What the hand-overs and the changes of clock add to a mixed run's blocks.
Seconds time_between_blocks(const MixedRun& run, const Platform& board, Seconds clock_change);

}  // namespace soctwin::rk3399
