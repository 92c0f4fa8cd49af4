#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calibration/fit/parameter_fit.hpp"
#include "calibration/fit/thermal_advice.hpp"
#include "platform-models/description/thermal.hpp"

namespace soctwin {

/// Fits a link's resistance at each fan level as a gain over the one before. The fan follows temperature, so free
/// levels would take up whatever else differs between hot and cool, and could make a faster fan cool less.
class FanLadder {
public:
    /// `key` is that of the list. Level 0 is the caller's to vary.
    FanLadder(ParameterFit& fit, ThermalLink& link, std::string key, const ThermalAdvice& advice)
        : link_{link}, key_{std::move(key)}, gains_(link.resistance.size(), 1.0) {
        for (std::size_t level = 1; level < gains_.size(); ++level) {
            gains_[level] = std::max(link.resistance[level - 1] / link.resistance[level] - 1, least_prior_gain);
            fit.vary(gains_[level], Prior::log_normal(fit.log_spread(), 1e-6, 1e3), key_at(level),
                     advice.on_fan_level(level));
        }
    }

    void apply() const {
        for (std::size_t level = 1; level < gains_.size(); ++level) {
            link_.resistance[level] = link_.resistance[level - 1] / (1 + gains_[level]);
        }
    }

    /// Turns the gains among `values` into resistances. A level that the logs leave open keeps its prior gain over
    /// the level before, and so moves with it.
    void restate(FittedValues& values) const {
        double relative_error = 0;
        for (std::size_t level = 0; level < gains_.size(); ++level) {
            const auto is_it = [&](const FittedValue& value) { return value.key == key_at(level); };
            const auto value = std::find_if(values.begin(), values.end(), is_it);
            if (value == values.end()) continue;
            if (value->is_determined || relative_error > 0) {
                const double error = value->is_determined ? value->error : value->value;
                relative_error = std::hypot(relative_error, error / (value->value + (level > 0 ? 1 : 0)));
                value->is_determined = true;
            }
            value->dimension = Dimension::thermal_resistance;
            value->value = link_.resistance[level].value();
            value->error = relative_error * value->value;
        }
    }

private:
    static constexpr double least_prior_gain = 0.1;

    std::string key_at(std::size_t level) const { return fmt::format("{}.{}", key_, level); }

    ThermalLink& link_;
    std::string key_;
    std::vector<double> gains_;
};

}  // namespace soctwin
