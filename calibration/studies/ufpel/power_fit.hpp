#pragma once

#include "calibration/studies/ufpel/study.hpp"

namespace soctwin::ufpel {

/// A metered run, with its twin.
struct RunTwin {
    Run run;
    Scenario scenario;

    /// The run as the twin gives it.
    Run predict() const;
};

/// Twins of the runs. Each program's corrections on each device are fitted to its times at the slowest and the fastest
/// clock, and to no power.
std::vector<RunTwin> timed_twins(const Study& study, const std::vector<Run>& runs, const Platform& board);

/// Fits the study's power constants to the rails of every program but the one named and its kin. The board's own values
/// for them are not used. It gives all the twins the result.
FittedPlatform fit_power(const Study& study, const Platform& board, std::vector<RunTwin>& twins,
                         const std::string& held_out = "");

/// What the GPU's traffic adds to the DRAM's power in a program's fastest run, over what it adds in the twin.
double gpu_traffic_ratio(const std::vector<RunTwin>& twins, const std::string& program);

}  // namespace soctwin::ufpel
