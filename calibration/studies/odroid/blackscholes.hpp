#pragma once

#include "calibration/fit/board_fit.hpp"

// PARSEC's blackscholes on the XU4 as a program of threads: one reads, four price, and one writes.
namespace soctwin::odroid {

/// Over the time in which the measured program ran.
struct ProgramErrors {
    /// The mean of the five sensors' RMSE, and the RMSE of the hottest reading.
    double sensors_k = 0;
    double hottest_k = 0;
    /// In the program's time, as a share of it.
    double time = 0;
};

struct ProgramScore {
    ProgramErrors twin;
    /// The other logs' mean readings at the same time into the program, and their mean time.
    ProgramErrors baseline;
};

/// Where the phases of one thread run. To the scheduler the A15s are alike, but their sensors are not.
enum class SerialCore { any, usual };

/// `board` must not have been fitted to the held-out log. The phases' cycles and the usual core are the other logs'.
/// The held-out log gives only the phase and the time at which it starts, and its readings until then.
ProgramScore predict_blackscholes(const std::vector<BoardLog>& logs, std::size_t held_out, const yaml::Node& board,
                                  SerialCore serial);

}  // namespace soctwin::odroid
