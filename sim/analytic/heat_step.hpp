#pragma once

#include "sim/analytic/throttling.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin::analytic {

/// OPTiC's view of how a board heats its CPU.
struct BoardHeat {
    CoreHeat core;
    Celsius initial;
    /// Absent if nothing caps the CPU's clock. Its throttled power is the caller's to fill in.
    std::optional<ThermalLimit> limit;
    std::size_t throttled_point = 0;
};

/// Loads the idle CPU at one operating point, with the board's own cooling, and fits Eq. 6 to its
/// hottest sensor. Absent if the platform has no sensor that warms.
std::optional<BoardHeat> measure_heat(const Scenario& scenario, DeviceId cpu, std::size_t point);

}  // namespace soctwin::analytic
