#pragma once

#include "calibration/compare/timeline.hpp"

namespace soctwin {

/// One rail at one time.
struct RailSample {
    OperatingPoint point;
    Celsius temperature;
    /// The sum of its cores' utilizations; absent if that is unknown.
    std::optional<double> busy_cores;
    /// The unstalled share of the busy time.
    double executing = 1;
    std::optional<BytesPerSecond> traffic;
    std::optional<Watts> power;
    /// False around a change of clock, which a meter's average blurs.
    bool is_steady = true;
};

struct PowerSample {
    PerClock<RailSample> rails;
    std::optional<Watts> board;
};

struct PowerRun {
    std::vector<PowerSample> samples;
    /// Whether its load switches as the platform's `capacitance` and `stalled_activity` say. Any other program has
    /// an unknown activity of its own, and those average to 1.
    bool is_reference = false;
    /// Of the toggle experiment.
    std::optional<double> toggle_rate = {};
};

/// Of a capture's attribute `experiment`: whether its cores wait for memory, and whether it is a reference.
bool is_stalled_experiment(const std::string& experiment);
bool is_reference_experiment(const std::string& experiment);
/// Whether its utilization alone tells its power.
bool has_known_activity(const std::string& experiment);

/// At most `most` of the log's steps, evenly spaced. `experiment` is a capture's attribute, or empty.
PowerRun power_run_of(const Platform& platform, const Timeline& line, const PerNode<Series>& nodes_c,
                      const std::string& experiment, std::size_t most);

/// Each node's temperature at each step: a sensor's reading, or else as far from the sensors' mean as the network puts
/// it.
PerNode<Series> modelled_node_temperatures(const Platform& platform, const Timeline& line);
/// Whether that differs from `node_temperatures` for a device that leaks, and whose rail the line has.
bool has_unwatched_leakage(const Platform& platform, const Timeline& line);

}  // namespace soctwin
