#pragma once

#include "sim/optimize/heat_forecast.hpp"
#include "sim/optimize/setting.hpp"
#include "sim/runtime/work_forecast.hpp"
#include "sim/uncertainty/score.hpp"

namespace soctwin {

/// What a simulated run showed that a forecast leaves out.
struct ForecastError {
    Slowdown slowdown = {};
    double energy_factor = 1;
    double peak_offset_k = 0;
};

/// A run's time, energy and peak in a few microseconds: the forecast of the launches that follow the scenario's split,
/// with the idle power and the heat that go with it.
class Forecast {
public:
    /// The scenario must outlive it.
    explicit Forecast(const Scenario& scenario);

    Score of(const Setting& setting, const ForecastError& error = {});
    /// What makes the forecast for `setting` agree with its run.
    ForecastError learn(const Setting& setting, const Result& result);

    // The steps of `of`, for a search that changes one kernel's shares at a time.
    const LaunchSet& launches() const { return launches_; }
    const std::map<std::string, LaunchSet>& kernels() const { return kernels_; }
    WorkForecast& at(const ClockPoints& points);
    Work work_of(const Setting& setting, const Slowdown& slowdown);
    /// At the clocks that were last asked for.
    Score score_of(const Work& work, const ForecastError& error);

private:
    const Platform& platform_;
    Program program_;
    LaunchSet launches_;
    std::map<std::string, LaunchSet> kernels_;
    /// No run ends before it.
    double last_arrival_s_ = 0;
    /// 0 for a plain workload.
    double frames_ = 0;
    WorkForecast work_;
    HeatForecast heat_;
    std::vector<double> idle_w_;
    std::vector<double> mean_w_;
};

}  // namespace soctwin
