#include "platform-models/governors/step_wise.hpp"

#include <algorithm>

namespace soctwin {

std::optional<std::size_t> StepWise::target_when_falling(const CoolingBinding& binding, bool is_hot) const {
    const CoolingAction& action = binding.action;
    const std::size_t one_less = std::max<std::size_t>(binding.present_state, 1) - 1;
    if (version_ == Version::linux_6_12) {
        if (!is_hot) return std::nullopt;
        return std::clamp(one_less, std::min(action.least_state + 1, action.most_state), action.most_state);
    }
    if (is_hot) return binding.target;
    if (binding.present_state <= action.least_state) return std::nullopt;
    return std::min(one_less, action.most_state);
}

void StepWise::decide(Celsius reading, std::vector<CoolingBinding>& bindings) {
    was_hot_.resize(bindings.size());
    const bool is_rising = !last_reading_ || reading > *last_reading_;
    const bool is_falling = last_reading_ && reading < *last_reading_;
    for (std::size_t i = 0; i < bindings.size(); ++i) {
        CoolingBinding& binding = bindings[i];
        const Trip& trip = *binding.trip;
        const bool is_latched = version_ == Version::linux_6_12 && was_hot_[i];
        const bool is_hot = reading >= trip.temperature - (is_latched ? trip.hysteresis : Kelvin{});
        was_hot_[i] = is_hot;
        if (is_rising && is_hot) {
            binding.target =
                std::clamp(binding.present_state + 1, binding.action.least_state, binding.action.most_state);
        } else if (is_falling) {
            binding.target = target_when_falling(binding, is_hot);
        }
    }
    last_reading_ = reading;
}

}  // namespace soctwin
