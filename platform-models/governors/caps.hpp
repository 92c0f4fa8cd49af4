#pragma once

#include <algorithm>

#include "platform-models/description/thermal.hpp"

namespace soctwin {

inline bool can_be_capped(const Thermal& thermal, ClockId clock) {
    for (const ThermalZone& zone : thermal.zones) {
        for (const Trip& trip : zone.trips) {
            const auto caps_it = [&](const CoolingAction& action) { return action.clock == clock; };
            if (std::any_of(trip.actions.begin(), trip.actions.end(), caps_it)) return true;
        }
    }
    return false;
}

}  // namespace soctwin
