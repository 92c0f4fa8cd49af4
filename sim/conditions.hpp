#pragma once

#include <vector>

#include "platform-models/description/platform.hpp"

namespace soctwin {

/// How a board is set up for one run.
struct Conditions {
    Environment environment;
    /// The operating point that each clock's governor asks for.
    std::vector<std::size_t> requested_points;
    /// Whether trips may cap clocks and shut down. A fan runs either way.
    bool throttle = true;
    /// One per thermal node. If given, they replace `environment.start`.
    std::vector<Celsius> start_temperatures;
};

/// The platform's own environment, with every clock at its top.
inline Conditions default_conditions(const Platform& platform) {
    Conditions conditions{platform.environment, {}, true, {}};
    for (const Clock& clock : platform.clocks) conditions.requested_points.push_back(clock.top());
    return conditions;
}

}  // namespace soctwin
