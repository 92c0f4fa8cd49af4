#include "platform-models/governors/thermal_policy.hpp"

#include <stdexcept>

#include "platform-models/governors/step_wise.hpp"
#include "platform-models/governors/threshold_throttle.hpp"

namespace soctwin {

std::vector<std::string> thermal_policy_names() { return {"threshold", "step_wise", "step_wise_6_12"}; }

std::unique_ptr<ThermalPolicy> make_thermal_policy(const std::string& name) {
    if (name == "threshold") return std::make_unique<ThresholdThrottle>();
    if (name == "step_wise") return std::make_unique<StepWise>(StepWise::Version::linux_6_1);
    if (name == "step_wise_6_12") return std::make_unique<StepWise>(StepWise::Version::linux_6_12);
    throw std::invalid_argument{"no thermal policy is named " + name};
}

}  // namespace soctwin
