#pragma once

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
          base_{base_power(model, point, top)},
          per_byte_{transfer_energy(model, point, top)} {}

    DevicePower(const Device& device, const Clock& clock, std::size_t point)
        : DevicePower{device.power, device.cores, clock.points[point], clock.points.back()} {}

    /// One core, with its even share of what the device draws as a whole. `growth` is from `leakage_growth`.
    Watts of_core(double activity, double growth, BytesPerSecond traffic = {}) const {
        return (base_ + per_byte_ * traffic) / cores_ + idle_ + switching(activity) + leakage_ * growth;
    }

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
    Watts base_;
    JoulesPerByte per_byte_;
};

}  // namespace soctwin
