#pragma once

#include "platform-models/power/power_draw.hpp"
#include "platform-models/power/power_model.hpp"

namespace soctwin {

/// A device's power at one operating point. The simulator, the forecasts and the fits all sum it here.
class DevicePower {
public:
    /// `top` is the highest operating point of the device's clock.
    DevicePower(const PowerModel& model, std::size_t cores, const OperatingPoint& point, const OperatingPoint& top)
        : cores_{static_cast<double>(cores)},
          idle_{dynamic_power(model, point, 0)},
          busy_{dynamic_power(model, point, 1) - idle_},
          leakage_{reference_leakage(model, point)},
          base_{base_power(model, point, top) / cores_},
          per_byte_{transfer_energy(model, point, top)} {}

    DevicePower(const Device& device, const Clock& clock, std::size_t point)
        : DevicePower{device.power, device.cores, clock.points[point], clock.points.back()} {
        if (const auto* dram = std::get_if<Dram>(&device.model)) base_ += per_byte_ * dram->steady / cores_;
        if (const auto* cpu = std::get_if<Cpu>(&device.model); cpu != nullptr && !cpu->idle_states.empty())
            deepest_sleep_ = cpu->idle_states.back().power;
    }

    /// One idle core, with its even share of what the device draws as a whole.
    PowerDraw idle_draw(BytesPerSecond traffic = {}) const {
        return {base_ + per_byte_ * traffic / cores_ + idle_, leakage_};
    }
    /// The most that one core draws in an idle state that draws `sleeping`, or offline. Sleep never costs more than
    /// plain idling.
    Watts while_sleeping(Watts sleeping) const { return base_ + sleeping; }

    /// `growth` is from `leakage_growth`.
    Watts of_core(double activity, double growth, BytesPerSecond traffic = {}) const {
        return idle_draw(traffic).at(growth) + switching(activity);
    }
    Watts of_sleeping_core(Watts sleeping, double growth) const {
        return std::min(while_sleeping(sleeping), of_core(0, growth));
    }
    /// One core that has been idle for long.
    Watts of_resting_core(double growth) const { return of_sleeping_core(deepest_sleep_, growth); }

    /// The whole device, from the means over its cores.
    Watts total(double mean_activity, double mean_growth, BytesPerSecond traffic = {}) const {
        return cores_ * of_core(mean_activity, mean_growth, traffic);
    }

    /// What one core draws beyond idling.
    Watts switching(double activity) const { return busy_ * activity; }
    JoulesPerByte per_byte() const { return per_byte_; }

private:
    double cores_;
    Watts idle_;
    Watts busy_;
    Watts leakage_;
    /// Per core.
    Watts base_;
    JoulesPerByte per_byte_;
    Watts deepest_sleep_{HUGE_VAL};
};

}  // namespace soctwin
