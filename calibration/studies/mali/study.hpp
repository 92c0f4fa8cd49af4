#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "calibration/fit/least_squares.hpp"
#include "common/units.hpp"

// D. Wahast da Costa's runs of Polybench on the Mali at each of its seven clocks.
namespace soctwin::mali {

/// configs/studies/mali.yaml describes the fields.
struct Study {
    std::vector<std::string> programs;
    std::string problem_size;
    Farads start_capacitance;
    Watts start_leakage;
    Unknown stalled_activity;
    Unknown log_activity;
};

Study load_study();

/// The median of a program's repeats at one clock.
struct Point {
    Hertz clock;
    Seconds time;
    /// On the GPU's rail.
    Watts power;
};

/// Each program's points, from its slowest clock up. `data` is the folder of data sets.
std::map<std::string, std::vector<Point>> read_runs(const std::filesystem::path& data,
                                                    const std::vector<std::string>& programs);

}  // namespace soctwin::mali
