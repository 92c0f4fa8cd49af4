#pragma once

#include <map>

#include "sim/scenario/scenario.hpp"

namespace soctwin {

/// A run's time repeats to about this share.
inline constexpr double run_time_noise = 0.01;
/// A time that is off by more than this many times the noise counts as an outlier.
inline constexpr double outlying_runs_from = 5;

/// What one set of factors is fitted for.
struct WorkloadPart {
    DeviceId device;
    /// Empty for the whole program.
    std::string kernel;

    bool operator<(const WorkloadPart& other) const {
        return device != other.device ? device < other.device : kernel < other.kernel;
    }
};

struct TimedRun {
    /// What ran, with its split as shares.
    Scenario scenario;
    /// A kernel's time on a device. Without a kernel: the whole run's time, on its only device.
    std::map<WorkloadPart, Seconds> times;
    /// Mean power by rail, where it was measured.
    std::map<std::string, Watts> power;
    /// Whether the memory's power tells its traffic, which takes a fitted energy for each byte.
    bool shows_traffic = false;
    /// Where no power was measured: each sensor's mean. The scenario then starts as the board did.
    std::map<std::string, Celsius> readings = {};
    /// Over all rails. It serves for those that have no power of their own.
    std::optional<Watts> total_power = {};
};

struct FittedFactors {
    Correction correction;
    /// Relative standard errors. With one run they are mostly the prior's.
    double compute_error = 0;
    double stall_error = 0;
    bool has_activity = false;
    /// Whether the traffic is from the memory's power, and so does not follow the stall.
    bool has_traffic = false;
    /// Otherwise it is this multiple of the stall.
    double traffic_per_stall = 1;
};

using WorkloadFit = std::map<WorkloadPart, FittedFactors>;

/// Finds the factors with which the twin gives the measured times and powers.
///
/// One time cannot tell compute from stall, so a prior chooses among the pairs that give it;
/// runs at two clocks do tell them apart. Traffic follows stall, since both
/// count misses, unless the memory's power shows it. `start` may hold an earlier fit, which saves simulations.
WorkloadFit fit_workload(std::vector<TimedRun> runs, const WorkloadFit& start = {});

/// Removes from `fit` each device whose times or power are further from the runs with it than with the corrections
/// that their scenarios have. Returns those devices.
std::vector<DeviceId> revert_if_worse(WorkloadFit& fit, const std::vector<TimedRun>& runs);

/// Removes from `fit` each device that shares all its runs and always ends early, since a run's whole time says little
/// of its speed. Returns those devices.
std::vector<DeviceId> drop_unseen(WorkloadFit& fit, const std::vector<TimedRun>& runs);

/// Mean absolute errors on the runs themselves.
struct WorkloadMisfit {
    double time = 0;
    /// Over each rail and total that was measured, and that the twin can give.
    std::optional<double> power;
};

WorkloadMisfit misfit_of(const WorkloadFit& fit, std::vector<TimedRun> runs);

/// Makes the fit the scenario's corrections for the devices that it covers.
void apply_fit(const WorkloadFit& fit, Scenario& scenario);

/// The simulated counterparts of `run.times`.
std::map<WorkloadPart, Seconds> simulated_times(const TimedRun& run);

}  // namespace soctwin
