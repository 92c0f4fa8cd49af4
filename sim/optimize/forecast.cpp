#include "sim/optimize/forecast.hpp"

#include <algorithm>
#include <numeric>

#include "workloads/description/task_graph.hpp"

namespace soctwin {
namespace {

/// Leakage and temperature depend on each other, so they are worked out in turn, this many times.
constexpr int heating_rounds = 2;
/// A board warms quickly and then slowly, so it has its mean temperature about this far into a run.
constexpr double typical_moment = 0.4;
/// An idle board's leakage is at most about this share of that at the reference temperature.
constexpr double idle_growth = 0.6;

}  // namespace

Forecast::Forecast(const Scenario& scenario)
    : platform_{scenario.platform},
      program_{scenario},
      launches_{launches_following_split(scenario.workload)},
      work_{program_},
      heat_{platform_, scenario.conditions},
      idle_w_(platform_.devices.size()),
      mean_w_(platform_.devices.size()) {
    for (const LaunchRuns& each : launches_) kernels_[scenario.workload.launches[each.launch].kernel].push_back(each);
    if (!scenario.workload.graph) return;
    for (const Application& application : scenario.workload.graph->applications) {
        const auto frames = static_cast<double>(application.frames);
        const Seconds last_arrival = application.start + (frames - 1) * application.period.value_or(Seconds{});
        last_arrival_s_ = std::max(last_arrival_s_, last_arrival.value());
        frames_ += frames;
    }
}

WorkForecast& Forecast::at(const ClockPoints& points) {
    work_.set_clocks(points);
    return work_;
}

Work Forecast::work_of(const Setting& setting, const Slowdown& slowdown) {
    work_.set_clocks(setting.points);
    if (setting.kernel_shares.empty()) return work_.of(launches_, setting.shares, slowdown);
    Work all{platform_.devices.size()};
    for (const auto& [kernel, launches] : kernels_)
        all.add(work_.of(launches, setting.kernel_shares.at(kernel), slowdown));
    return all;
}

Score Forecast::score_of(const Work& work, const ForecastError& error) {
    const double time_s = std::max(work.time_s, last_arrival_s_);
    Score score{time_s, 0};
    if (!std::isfinite(time_s)) return score;
    if (frames_ > 0) score.latency_s = work.time_s / frames_;
    const PerDevice<DevicePower>& powers = work_.powers();
    const auto set_power = [&](DeviceId device, double growth, double growth_at_idle) {
        const auto cores = static_cast<double>(platform_.devices[device].cores);
        const Watts resting = cores * powers[device].of_resting_core(growth);
        const Watts idling = resting + (powers[device].total(0, growth) - resting) * (work.busy_s[device] / time_s);
        mean_w_[device.index()] = idling.value() + work.energy_j[device] / time_s;
        idle_w_[device.index()] = (cores * powers[device].of_resting_core(growth_at_idle)).value();
    };
    for (const DeviceId device : powers.ids()) set_power(device, 1, 0);
    for (int round = 0; round < heating_rounds; ++round) {
        const std::vector<double>& typical_c = heat_.devices_at(typical_moment * time_s, idle_w_, mean_w_);
        for (const DeviceId device : powers.ids()) {
            const double growth = leakage_growth(platform_.devices[device].power, Celsius{typical_c[device.index()]});
            set_power(device, growth, std::min(growth, idle_growth));
        }
    }
    score.energy_j = time_s * std::accumulate(mean_w_.begin(), mean_w_.end(), 0.0) * error.energy_factor;
    score.peak_c = heat_.hottest_sensor_at(time_s, idle_w_, mean_w_) + error.peak_offset_k;
    return score;
}

Score Forecast::of(const Setting& setting, const ForecastError& error) {
    return score_of(work_of(setting, error.slowdown), error);
}

ForecastError Forecast::learn(const Setting& setting, const Result& result) {
    ForecastError error{Slowdown(platform_.devices.size(), 1.0)};
    if (!result.is_finished()) return error;
    PerDevice<double> busy_s;
    for (const Device& device : platform_.devices) busy_s.add(result.devices.at(device.name).kernel_s);
    error.slowdown = learn_slowdown(busy_s, [&](const Slowdown& slowdown) { return work_of(setting, slowdown); });
    const Score expected = of(setting, error);
    if (expected.energy_j > 0 && !std::isnan(result.energy_j))
        error.energy_factor = result.energy_j / expected.energy_j;
    if (!result.sensors.empty()) error.peak_offset_k = result.peak_c() - expected.peak_c;
    return error;
}

}  // namespace soctwin
