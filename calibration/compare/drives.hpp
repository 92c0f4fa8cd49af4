#pragma once

#include "calibration/compare/compare.hpp"
#include "calibration/compare/thermal_replay.hpp"
#include "sim/scenario/scenario.hpp"

// The three ways in which `compare` runs a twin. Each fills in the comparison's trace, status and ambient.
namespace soctwin {

struct ReplayedLog {
    const Trace& trace;
    const std::string& name;
    const Platform& platform;
    Timeline line;
    const CompareOptions& options;

    Celsius ambient_or(Celsius otherwise) const { return options.ambient.value_or(line.ambient.value_or(otherwise)); }
};

void drive_by_power(const ReplayedLog& log, Comparison& comparison);
void drive_by_load(const ReplayedLog& log, const yaml::Node& platform_document, Comparison& comparison);
void drive_by_scenario(const ReplayedLog& log, const yaml::Node& platform_document, Comparison& comparison);

/// Gives the scenario the log's room and fan, and the temperatures that the board had at `start`.
void start_as_measured(const ReplayedLog& log, Seconds start, Scenario& scenario);

/// Whether the log says which workload ran.
bool has_scenario(const Trace& trace);

/// The state `lead` into a log, from its readings within `window` and the heat of its load, not of its measured power.
ThermalStart start_from_load(const Platform& platform, Timeline line, Celsius ambient, Seconds window,
                             Seconds lead = {});

/// Moves a simulated trace onto the log's clock, and adds the power of the whole board.
void present_as_log(const Platform& platform, Seconds start, Trace& simulated);

}  // namespace soctwin
