#pragma once

#include "platform-models/description/conditions.hpp"

namespace soctwin {

/// Temperatures under steady power, from the network's tabulated step responses.
class HeatForecast {
public:
    HeatForecast(const Platform& platform, const Conditions& conditions);

    /// `idle_w` and `mean_w` are per device: its power before the run, and during it. Temperatures are in °C, and no
    /// higher than the trip that throttles. The list is valid until the next call.
    const std::vector<double>& devices_at(double time_s, const std::vector<double>& idle_w,
                                          const std::vector<double>& mean_w);
    /// NaN if there is no sensor.
    double hottest_sensor_at(double time_s, const std::vector<double>& idle_w, const std::vector<double>& mean_w);

private:
    /// The probes are the devices, and then the sensors. It reads those from `first` up to `end` into `probes_c_`.
    void read(std::size_t first, std::size_t end, double time_s, const std::vector<double>& idle_w,
              const std::vector<double>& mean_w);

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
