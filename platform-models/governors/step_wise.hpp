#pragma once

#include "platform-models/governors/thermal_policy.hpp"

namespace soctwin {

/// Linux's step_wise governor: one cooling state at a time, by whether the reading rose or fell.
class StepWise final : public ThermalPolicy {
public:
    enum class Version {
        /// Ignores hysteresis, and backs off one state per falling reading under the trip.
        linux_6_1,
        /// That of 6.12.122. A trip stays hot down to its hysteresis. It backs off while hot, and lets go at once
        /// under it. Earlier 6.12 kernels first fall to the lower state of the map.
        linux_6_12,
    };

    explicit StepWise(Version version) : version_{version} {}

    void decide(Celsius reading, std::vector<CoolingBinding>& bindings) override;
    Band ignored(Celsius reading, const std::vector<CoolingBinding>& /*bindings*/) const override {
        return {reading, reading};
    }

private:
    std::optional<std::size_t> target_when_falling(const CoolingBinding& binding, bool is_hot) const;

    Version version_;
    /// Absent before the first run.
    std::optional<Celsius> last_reading_;
    /// Per binding.
    std::vector<bool> was_hot_;
};

}  // namespace soctwin
