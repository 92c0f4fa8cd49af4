#pragma once

#include <algorithm>

#include "platform-models/governors/thermal_policy.hpp"

namespace soctwin {

/// Linux 6.1's governor for a fan that is on or off: state 1 from a trip until the reading has fallen by the
/// hysteresis.
class BangBang final : public ThermalPolicy {
public:
    void decide(Celsius reading, std::vector<CoolingBinding>& bindings) override {
        for (CoolingBinding& binding : bindings) {
            const Trip& trip = *binding.trip;
            const CoolingAction& action = binding.action;
            if (!binding.target && reading >= trip.temperature) {
                binding.target = std::clamp<std::size_t>(1, action.least_state, action.most_state);
            } else if (reading <= trip.temperature - trip.hysteresis) {
                binding.target.reset();
            }
        }
    }
};

}  // namespace soctwin
