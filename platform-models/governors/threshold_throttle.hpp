#pragma once

#include "platform-models/governors/thermal_policy.hpp"

namespace soctwin {

/// Jumps to a trip's deepest state once the reading reaches it, and lets go once the reading is
/// under it by the hysteresis.
class ThresholdThrottle final : public ThermalPolicy {
public:
    void decide(Celsius reading, std::vector<CoolingBinding>& bindings) override {
        for (CoolingBinding& binding : bindings) decide(reading, binding);
    }

    Band ignored(Celsius /*reading*/, const std::vector<CoolingBinding>& bindings) const override {
        Band band;
        for (const CoolingBinding& binding : bindings) {
            const Trip& trip = *binding.trip;
            binding.target ? band.keep_from(trip.temperature - trip.hysteresis) : band.keep_under(trip.temperature);
        }
        return band;
    }

    static void decide(Celsius reading, CoolingBinding& binding) {
        const Trip& trip = *binding.trip;
        if (reading >= trip.temperature) binding.target = binding.action.most_state;
        if (reading < trip.temperature - trip.hysteresis) binding.target.reset();
    }
};

}  // namespace soctwin
