#pragma once

#include "calibration/fit/workload_fit.hpp"
#include "calibration/studies/fitting/fitted_key.hpp"
#include "calibration/studies/mali/study.hpp"

namespace soctwin::mali {

/// One program's measurements, with its twin on the GPU alone.
struct ProgramTwin {
    std::vector<Point> points;
    Scenario scenario;
    WorkloadFit fit;

    Point predict(Hertz clock) const;
};

struct SweepFit {
    std::vector<ProgramTwin> programs;
    /// The GPU's power constants.
    std::vector<FittedKey> keys;
};

/// Fits each program's time and activity, and the GPU's power, at the slowest and the fastest clock only.
SweepFit fit_sweep_ends(const Platform& board, const std::filesystem::path& data);

}  // namespace soctwin::mali
