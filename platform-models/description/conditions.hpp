#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "platform-models/description/platform.hpp"

namespace soctwin {

class FrequencyPolicy;

/// Makes a governor that follows the load, in its initial state.
using GovernorFactory = std::function<std::unique_ptr<FrequencyPolicy>()>;

/// How a board is set up for one run.
struct Conditions {
    Environment environment;
    /// The operating point that each clock's governor asks for, or its ceiling if it follows the load.
    std::vector<std::size_t> requested_points;
    /// Whether trips may cap clocks and shut down. A fan runs either way.
    bool throttle = true;
    /// One per thermal node. If given, they replace `environment.start`.
    std::vector<Celsius> start_temperatures;
    /// Per clock, or empty. A clock without one stays where it is asked to be.
    std::vector<GovernorFactory> governors = {};
    /// Per clock, or empty: where it idled before an idle start, if not where the run finds it.
    std::vector<std::optional<std::size_t>> idle_points = {};
};

/// The platform's own environment, with every clock at its top.
inline Conditions default_conditions(const Platform& platform) {
    Conditions conditions{platform.environment, {}, true, {}};
    for (const Clock& clock : platform.clocks) conditions.requested_points.push_back(clock.top());
    return conditions;
}

}  // namespace soctwin
