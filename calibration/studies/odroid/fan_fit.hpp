#pragma once

#include <filesystem>

#include "calibration/studies/fitting/fitted_key.hpp"
#include "platform-models/description/platform.hpp"

// What the Odroids' fan does, from V. Sudheesh's runs of an idle XU4 with it off and at full speed.
namespace soctwin::odroid {

struct IdleRun {
    std::string day;
    /// The cluster whose clock was set, and that clock.
    std::string setting;
    bool has_fan_on = false;
    /// The board's power, less the fan's own.
    Watts heat;
    /// The mean of the A15's sensors.
    Celsius reading;
};

/// Those that had settled. `data` is the folder of data sets.
std::vector<IdleRun> read_idle_runs(const std::filesystem::path& data);

struct FanFit {
    KelvinPerWatt still_air;
    /// The path that the fan opens beside that one, at full speed.
    KelvinPerWatt through_fan;
    double relative_error = 0;

    /// How far above the room the sensors of `xu4` settle in that run.
    Kelvin rise_in(const IdleRun& run, const Platform& xu4) const;
    /// The key of a link with a resistance for each of the board's fan levels, from the first in which the fan turns.
    /// `at_rest` is its resistance while the fan stands still.
    std::vector<FittedKey> levels(const std::string& link, KelvinPerWatt at_rest, const Thermal& board) const;
};

/// The die is that of `xu4`. Each day has a room of its own.
FanFit fit_fan(const Platform& xu4, const std::vector<IdleRun>& runs);

}  // namespace soctwin::odroid
