#include "platform-models/governors/thermal_policy.hpp"

#include <stdexcept>

#include "platform-models/governors/threshold_throttle.hpp"

namespace soctwin {

std::vector<std::string> thermal_policy_names() { return {"threshold"}; }

std::unique_ptr<ThermalPolicy> make_thermal_policy(const std::string& name) {
    if (name == "threshold") return std::make_unique<ThresholdThrottle>();
    throw std::invalid_argument{"no thermal policy is named " + name};
}

}  // namespace soctwin
