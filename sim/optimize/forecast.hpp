#pragma once

#include <unordered_map>

#include "platform-models/power/device_power.hpp"
#include "sim/optimize/heat_forecast.hpp"
#include "sim/optimize/score.hpp"
#include "sim/optimize/setting.hpp"
#include "sim/runtime/program.hpp"

namespace soctwin {

/// What a simulated run showed that a forecast leaves out.
struct ForecastError {
    /// Per processor; empty for none.
    PerDevice<double> slowdown = {};
    double energy_factor = 1;
    double peak_offset_k = 0;
};

/// A run's time, energy and peak in a few microseconds, with contention but without throttling. It
/// tells a search which runs are worth simulating; it is never shown as a result.
class Forecast {
public:
    struct Figures {
        Score score;
        /// Per processor.
        PerDevice<double> busy_s;
        /// Per device: what the work costs beyond idling.
        PerDevice<double> work_j;
    };

    /// The scenario must outlive it.
    explicit Forecast(const Scenario& scenario);

    Figures of(const Setting& setting, const ForecastError& error = {});
    /// What makes the forecast for `setting` agree with its run.
    ForecastError learn(const Setting& setting, const Result& result);

private:
    /// While one set of devices works on one launch.
    struct Phase {
        PerDevice<double> waves_per_s;
        /// Switching and DRAM transfer, per work-group.
        PerDevice<double> group_j;
    };

    void set_clocks(const ClockPoints& points);
    const OperatingPoint& point_of(DeviceId device) const;
    const Phase& phase(std::size_t launch, std::uint32_t working);
    void add_launch(std::size_t launch, const Shares& shares, const ForecastError& error, Figures& figures);
    void add_heat(Figures& figures);

    const Scenario& scenario_;
    const Platform& platform_;
    Program program_;
    MemorySystem memories_;
    ClockPoints points_;
    HeatForecast heat_;
    /// At the present clocks.
    PerDevice<DevicePower> powers_;
    std::unordered_map<std::uint64_t, Phase> phases_;
};

}  // namespace soctwin
