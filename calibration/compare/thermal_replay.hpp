#pragma once

#include "calibration/compare/heat_input.hpp"

// The thermal network under recorded heat, without the event kernel, so that a fit can run it many times.
namespace soctwin {

struct ThermalDrive {
    HeatInput input;
    /// Per step. If empty, the fan follows its trips.
    std::vector<std::size_t> fan_levels;
    /// Each step takes its heat from this many steps later in `input`.
    double lead_steps = 0;
};

struct ThermalStart {
    Celsius ambient;
    PerNode<Celsius> nodes;
};

/// The state that best explains the readings within `window`: a share of the steady response to the first heat,
/// and some of the slowest mode. Air cannot be warmer than a heated board, so `ambient` may come back lower.
ThermalStart find_start(const Thermal& thermal, const Timeline& line, const ThermalDrive& drive, Celsius ambient,
                        Seconds window = start_window);

/// The state that `start` leads to in that time.
ThermalStart state_after(const Thermal& thermal, const Timeline& line, const ThermalDrive& drive,
                         const ThermalStart& start, Seconds time);

/// Per sensor, with its offset and lag but without its rounding.
std::vector<Series> predict_readings(const Thermal& thermal, const Timeline& line, const ThermalDrive& drive,
                                     const ThermalStart& start);

}  // namespace soctwin
