#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "calibration/fit/least_squares.hpp"
#include "common/units.hpp"

// The temperature curves of Raspberry Pis from N. Schlömer's stressberry: idle, then stress, then idle again.
namespace soctwin::stressberry {

struct Curve {
    std::string name;
    /// Where the firmware starts to slow that model.
    Celsius throttles_from;
    bool misses_limit = false;

    /// Its file in a folder of data sets.
    std::filesystem::path path(const std::filesystem::path& data) const;
};

/// A node of the thermal chain, with its link to the next.
struct Stage {
    JoulesPerKelvin capacitance;
    KelvinPerWatt resistance;
};

/// configs/studies/stressberry.yaml describes the fields.
struct Study {
    Seconds stress_start;
    Seconds stress_length;
    std::vector<Curve> curves;
    Curve shipped_curve;
    std::vector<Stage> chain;
    Unknown log_factor;
    Unknown room_c;
    Unknown start_delay_s;
    Unknown throttled_share_per_k;
};

Study load_study();

}  // namespace soctwin::stressberry
