#pragma once

#include <map>

#include "calibration/studies/fitting/platform_constant.hpp"
#include "calibration/studies/optic/study.hpp"

namespace soctwin::optic {

/// Sets the resistance from the board to the air.
void set_cooling(Platform& board, double kelvin_per_watt);

/// Fits the three constants of OPTiC's board that no other data show: its cooling, how DRAM latency rises with
/// load, and how much the CPU delays the GPU. The board's own values for them are not used.
///
/// The constructor simulates every kernel on the whole grid, which is slow. Each fit after that is quick.
class BoardFitter {
public:
    BoardFitter(Platform board, const Study& study);

    /// From the runs of every kernel but the one named.
    FittedPlatform fit(const std::string& held_out = "") const;

private:
    Platform board_;
    std::vector<PlatformConstant> constants_;
    /// For each kernel, what `costs_on_grid` gives.
    std::map<std::string, std::vector<double>> costs_;
};

}  // namespace soctwin::optic
