#include "platform-models/governors/thermal_policy.hpp"

#include <algorithm>
#include <stdexcept>

#include "platform-models/governors/bang_bang.hpp"
#include "platform-models/governors/power_allocator.hpp"
#include "platform-models/governors/step_wise.hpp"
#include "platform-models/governors/threshold_throttle.hpp"

namespace soctwin {

std::vector<std::string> thermal_policy_names() {
    return {"threshold", "step_wise", "step_wise_6_12", "bang_bang", "power_allocator"};
}

std::unique_ptr<ThermalPolicy> make_thermal_policy(const ThermalZone& zone, const Platform& platform) {
    if (zone.policy == "power_allocator" && std::any_of(zone.trips.begin(), zone.trips.end(), caps_a_clock)) {
        return std::make_unique<PowerAllocator>(zone, platform);
    }
    return make_thermal_policy(zone.policy);
}

std::unique_ptr<ThermalPolicy> make_thermal_policy(const std::string& name) {
    // With no clock to share a budget, what is left of power_allocator is its fan.
    if (name == "threshold" || name == "power_allocator") return std::make_unique<ThresholdThrottle>();
    if (name == "step_wise") return std::make_unique<StepWise>(StepWise::Version::linux_6_1);
    if (name == "step_wise_6_12") return std::make_unique<StepWise>(StepWise::Version::linux_6_12);
    if (name == "bang_bang") return std::make_unique<BangBang>();
    throw std::invalid_argument{"no thermal policy is named " + name};
}

bool caps_a_clock(const Trip& trip) {
    return std::any_of(trip.actions.begin(), trip.actions.end(),
                       [](const CoolingAction& action) { return action.clock.has_value(); });
}

}  // namespace soctwin
