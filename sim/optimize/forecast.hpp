#pragma once

#include <unordered_map>

#include "sim/optimize/heat_forecast.hpp"
#include "sim/optimize/score.hpp"
#include "sim/optimize/setting.hpp"
#include "sim/runtime/program.hpp"

namespace soctwin {

/// What a simulated run showed that a forecast leaves out.
struct ForecastError {
    /// Per processor; empty for none.
    std::vector<double> slowdown = {};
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
        std::vector<double> busy_s;
        /// Per device: what the work costs beyond idling.
        std::vector<double> work_j;
    };

    /// The scenario must outlive it.
    explicit Forecast(const Scenario& scenario);

    Figures of(const Setting& setting, const ForecastError& error = {});
    /// What makes the forecast for `setting` agree with its run.
    ForecastError learn(const Setting& setting, const Result& result);

private:
    /// While one set of devices works on one launch.
    struct Phase {
        std::vector<double> waves_per_s;
        /// Switching and DRAM transfer, per work-group.
        std::vector<double> group_j;
    };

    void set_clocks(const std::vector<std::size_t>& points);
    const OperatingPoint& point_of(std::size_t device) const;
    const OperatingPoint& top_of(std::size_t device) const;
    const Phase& phase(std::size_t launch, std::uint32_t working);
    void add_launch(std::size_t launch, const std::vector<double>& shares, const ForecastError& error,
                    Figures& figures);
    void add_heat(Figures& figures);

    const Scenario& scenario_;
    const Platform& platform_;
    Program program_;
    DramModel dram_;
    std::vector<std::size_t> points_;
    HeatForecast heat_;
    /// Per device: idle power apart from leakage, and leakage at its reference temperature.
    std::vector<double> clocked_w_;
    std::vector<double> leakage_w_;
    std::unordered_map<std::uint64_t, Phase> phases_;
};

}  // namespace soctwin
