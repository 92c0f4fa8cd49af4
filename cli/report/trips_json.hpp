#pragma once

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/console/program.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin::cli {

/// The trips that cap a clock or shut down, each with the sensors that its zone watches.
inline Json trips_json(const Platform& platform) {
    Json trips = Json::array();
    for (const ThermalZone& zone : platform.thermal.zones) {
        std::vector<std::string> sensors;
        sensors.reserve(zone.sensors.size());
        for (const std::size_t sensor : zone.sensors) sensors.push_back(platform.thermal.sensors[sensor].name);
        for (const Trip& trip : zone.trips) {
            const auto caps = [](const CoolingAction& action) { return action.clock.has_value(); };
            if (!trip.critical && std::none_of(trip.actions.begin(), trip.actions.end(), caps)) continue;
            trips.push_back({{"zone", zone.name},
                             {"name", trip.name},
                             {"temperature_c", trip.temperature.value()},
                             {"critical", trip.critical},
                             {"sensors", sensors}});
        }
    }
    return trips;
}

}  // namespace soctwin::cli
