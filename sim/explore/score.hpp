#pragma once

#include <array>
#include <cmath>
#include <string_view>

#include "sim/result.hpp"

namespace soctwin {

enum class Objective { time, energy, edp, ed2p };

inline constexpr std::array<Objective, 4> all_objectives{Objective::time, Objective::energy, Objective::edp,
                                                         Objective::ed2p};

inline std::string_view name_of(Objective objective) {
    constexpr std::array<std::string_view, 4> names{"time", "energy", "edp", "ed2p"};
    return names.at(static_cast<std::size_t>(objective));
}

/// The figures by which runs are compared. All are NaN for a run that did not finish, and the peak
/// where there is no sensor.
struct Score {
    double time_s = NAN;
    double energy_j = NAN;
    double peak_c = NAN;

    bool is_ok() const { return !std::isnan(time_s); }

    /// Lower is better; infinite for a run that did not finish.
    double cost(Objective objective) const {
        if (!is_ok()) return HUGE_VAL;
        if (objective == Objective::time) return time_s;
        if (objective == Objective::energy) return energy_j;
        return energy_j * time_s * (objective == Objective::ed2p ? time_s : 1);
    }
};

inline Score score_of(const Result& result) {
    if (result.status.outcome != Outcome::completed) return {};
    return {result.time.value(), result.energy.value(), result.peak().value_or(Celsius{NAN}).value()};
}

}  // namespace soctwin
