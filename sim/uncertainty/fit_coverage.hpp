#pragma once

#include "common/yaml/node.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin {

/// A workload whose fit misses its own runs by more than this share gets no intervals.
inline constexpr double most_fit_error = 0.15;

/// The least and the most value that the measurements covered.
struct CalibratedRange {
    double least = 0;
    double most = 0;
};

/// Mean absolute errors of a fit on its own runs.
struct WorkloadMisfit {
    double time = 0;
    /// Absent if no power was measured that the twin can give.
    std::optional<double> power;
};

/// What the runs to which one device's corrections were fitted have covered, and how closely the fit met them.
struct FitCoverage {
    /// Repeats of a run count once.
    std::size_t settings = 0;
    WorkloadMisfit misfit;
    CalibratedRange cores;
    /// By device: its own clock, its memory's and the host's.
    std::map<std::string, CalibratedRange> frequency_mhz;
};

FitCoverage coverage_of(const std::vector<const Scenario*>& runs, DeviceId device, const WorkloadMisfit& misfit);

/// Puts it in a workload's document, under the scenario's set-up.
void record_coverage(const FitCoverage& coverage, const Scenario& scenario, DeviceId device, yaml::Node& workload);

/// From the nearest set-up that has a record of the device.
std::optional<FitCoverage> recorded_coverage(const yaml::Node& workload, const Scenario& scenario, DeviceId device);

}  // namespace soctwin
