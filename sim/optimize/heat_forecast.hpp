#pragma once

#include "platform-models/description/conditions.hpp"

namespace soctwin {

/// Temperatures under steady power, from the network's tabulated step responses.
class HeatForecast {
public:
    HeatForecast(const Platform& platform, const Conditions& conditions);

    /// `idle_w` and `mean_w` are per device: its power before the run, and during it. Returns each
    /// device's temperature in °C and then each sensor's, no higher than the trip that throttles.
    /// Valid until the next call.
    const std::vector<double>& at(double time_s, const std::vector<double>& idle_w, const std::vector<double>& mean_w);

private:
    std::size_t devices_;
    bool starts_idle_;
    double ceiling_c_;
    /// By time and probe: with no device's power.
    std::vector<std::vector<double>> unpowered_c_;
    /// By device, time and probe. The last time is the steady state.
    std::vector<std::vector<std::vector<double>>> kelvin_per_watt_;
    std::vector<double> probes_c_;
};

}  // namespace soctwin
