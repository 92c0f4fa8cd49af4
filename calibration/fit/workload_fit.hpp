#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "calibration/fit/least_squares.hpp"
#include "common/trace/trace_sink.hpp"
#include "include/soctwin/result.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin {

/// A run's time repeats to about this share.
inline constexpr double run_time_noise = 0.01;
/// A time that is off by more than this many times the noise counts as an outlier.
inline constexpr double outlying_runs_from = 5;
/// Throttling moves in steps, so a time cannot be matched much more closely than this share.
inline constexpr double smallest_time_step = 5e-4;

/// The logarithm of a program's `overlap`, which is likely within a factor of 1.5 of its device's.
inline constexpr Unknown unknown_log_overlap{0, -1.1, 1.5, 0, 0.4};

/// Each clock's operating point, for some runs.
using ClockSettings = std::set<std::vector<std::size_t>>;

/// Whether runs at those settings tell a program's `overlap` from their noise.
bool shows_overlap(const ClockSettings& settings);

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

    bool has_time_of(DeviceId device) const {
        return std::any_of(times.begin(), times.end(), [&](const auto& entry) { return entry.first.device == device; });
    }
};

struct FittedFactors {
    Correction correction;
    /// Relative standard errors. With one run they are mostly the prior's.
    double compute_error = 0;
    double stall_error = 0;
    double overlap_error = 0;
    bool has_activity = false;
    /// Whether the traffic is from the memory's power, and so does not follow the stall.
    bool has_traffic = false;
    /// Otherwise it is this multiple of the stall.
    double traffic_per_stall = 1;
    /// The runs show only that the device is no slower than this.
    bool is_a_bound = false;
};

using WorkloadFit = std::map<WorkloadPart, FittedFactors>;

/// Finds the factors with which the twin gives the measured times and powers.
///
/// One time cannot tell compute from stall, so a prior chooses among the pairs that give it;
/// runs at two clocks do tell them apart. Traffic follows stall, since both
/// count misses, unless the memory's power shows it. `start` may hold an earlier fit, which saves simulations.
WorkloadFit fit_workload(std::vector<TimedRun> runs, const WorkloadFit& start = {});

/// Makes the fit the scenario's corrections for the devices that it covers.
void apply_fit(const WorkloadFit& fit, Scenario& scenario);

/// Throws a RunError if the twin cannot finish the run.
Result simulate_to_the_end(const Scenario& scenario, TraceSink* sink = nullptr);

/// 0 for a rail that states no power.
Watts mean_power(const Result& result, const Clock& rail);

/// The simulated counterparts of `run.times`.
std::map<WorkloadPart, Seconds> simulated_times(const TimedRun& run);

}  // namespace soctwin
