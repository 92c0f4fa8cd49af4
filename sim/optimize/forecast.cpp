#include "sim/optimize/forecast.hpp"

#include <array>
#include <numeric>

#include "platform-models/power/power_model.hpp"

namespace soctwin {
namespace {

constexpr int learning_rounds = 3;
constexpr int heating_rounds = 2;
/// A board warms quickly and then slowly, so it has its mean temperature about this far into a run.
constexpr double typical_moment = 0.4;
/// An idle board's leakage is at most about this share of that at the reference temperature.
constexpr double idle_growth = 0.6;

bool has(std::uint32_t set, DeviceId device) { return (set >> device.index() & 1U) != 0; }

}  // namespace

Forecast::Forecast(const Scenario& scenario)
    : scenario_{scenario},
      platform_{scenario.platform},
      program_{scenario},
      memories_{platform_, scenario.conditions.requested_points},
      heat_{platform_, scenario.conditions} {}

const OperatingPoint& Forecast::point_of(DeviceId device) const {
    const ClockId clock = platform_.devices[device].clock;
    return platform_.clocks[clock].points[points_[clock]];
}

void Forecast::set_clocks(const ClockPoints& points) {
    if (points == points_) return;
    points_ = points;
    phases_.clear();
    memories_.set_clocks(points);
    powers_ = {};
    for (const Device& device : platform_.devices)
        powers_.add({device, platform_.clocks[device.clock], points[device.clock]});
}

const Forecast::Phase& Forecast::phase(std::size_t launch, std::uint32_t working) {
    Phase& found = phases_[std::uint64_t{launch} << 32U | working];
    if (!found.group_j.empty()) return found;
    PerDevice<BusLoad> loads(platform_.devices.size());
    for (const DeviceId i : loads.ids()) {
        if (!has(working, i)) continue;
        loads[i] = {&program_.cost(launch, i), point_of(i).frequency, static_cast<double>(platform_.devices[i].cores)};
    }
    const PerDevice<Hertz> paces = memories_.share(loads);
    found = {PerDevice<double>(loads.size()), PerDevice<double>(loads.size())};
    for (const DeviceId i : loads.ids()) {
        if (!has(working, i) || paces[i] == Hertz{}) continue;
        const GroupCost& cost = *loads[i].cost;
        const PowerModel& model = platform_.devices[i].power;
        const double activity = core_activity(model, cost.issuing(loads[i].clock) * paces[i]) * cost.switching;
        const Watts switching = powers_[i].switching(activity);
        const JoulesPerByte per_byte =
            powers_[platform_.memories[platform_.devices[i].processor().attached_to]].per_byte();
        found.waves_per_s[i] = paces[i].value();
        found.group_j[i] = (switching / paces[i] + cost.traffic * per_byte).value();
    }
    return found;
}

void Forecast::add_launch(std::size_t launch, const Shares& shares, const ForecastError& error, Figures& figures) {
    const auto iterations = static_cast<double>(scenario_.workload.iterations);
    const PerDevice<GroupRange> ranges = program_.ranges(launch, shares);
    const auto slowdown = [&](DeviceId i) { return error.slowdown.empty() ? 1 : error.slowdown[i]; };
    PerDevice<double> waves_left(ranges.size());
    PerDevice<double> groups_per_wave(ranges.size());
    PerDevice<double> latency_s(ranges.size());
    std::uint32_t working = 0;
    std::size_t used = 0;
    for (const DeviceId i : ranges.ids()) {
        if (ranges[i].count == 0) continue;
        const Job job = program_.job(launch, i, ranges[i], scenario_.layout);
        const auto cores = static_cast<double>(platform_.devices[i].cores);
        waves_left[i] = std::max(job.full_waves + (job.last_wave_cores > 0 ? job.last_wave : 0), 1e-12);
        groups_per_wave[i] =
            (job.full_waves * cores + job.last_wave * static_cast<double>(job.last_wave_cores)) / waves_left[i];
        latency_s[i] = job.latency.value();
        working |= 1U << i.index();
        ++used;
    }
    double elapsed_s = 0;
    double end_s = 0;
    while (working != 0) {
        const Phase& now = phase(launch, working);
        const auto time_left_s = [&](DeviceId i) { return waves_left[i] * slowdown(i) / now.waves_per_s[i]; };
        DeviceId first{ranges.size()};
        for (const DeviceId i : ranges.ids()) {
            if (has(working, i) && (first.index() == ranges.size() || time_left_s(i) < time_left_s(first))) first = i;
        }
        const double step_s = time_left_s(first);
        for (const DeviceId i : ranges.ids()) {
            const double waves = step_s * now.waves_per_s[i] / slowdown(i);
            waves_left[i] -= waves;
            figures.work_j[i] += iterations * waves * groups_per_wave[i] * now.group_j[i];
        }
        elapsed_s += step_s;
        const double busy_s = elapsed_s + latency_s[first];
        figures.busy_s[first] += iterations * busy_s;
        end_s = std::max(end_s, busy_s);
        working &= ~(1U << first.index());
    }
    const Job host_work = program_.host_job(launch, used);
    if (!host_work.is_empty()) end_s += (host_work.last_wave / point_of(*platform_.runtime.host).frequency).value();
    figures.score.time_s += iterations * end_s;
}

/// Leakage and temperature depend on each other, so they are worked out in turn.
void Forecast::add_heat(Figures& figures) {
    const double time_s = figures.score.time_s;
    std::vector<double> idle_w;
    std::vector<double> mean_w;
    for (const DeviceId i : powers_.ids()) {
        idle_w.push_back(powers_[i].total(0, 0).value());
        mean_w.push_back(powers_[i].total(0, 1).value() + figures.work_j[i] / time_s);
    }
    for (int round = 0; round < heating_rounds; ++round) {
        const std::vector<double>& typical_c = heat_.at(typical_moment * time_s, idle_w, mean_w);
        for (const DeviceId i : powers_.ids()) {
            const double growth = leakage_growth(platform_.devices[i].power, Celsius{typical_c[i.index()]});
            mean_w[i.index()] = powers_[i].total(0, growth).value() + figures.work_j[i] / time_s;
            idle_w[i.index()] = powers_[i].total(0, std::min(growth, idle_growth)).value();
        }
    }
    figures.score.energy_j = time_s * std::accumulate(mean_w.begin(), mean_w.end(), 0.0);
    const std::vector<double>& last_c = heat_.at(time_s, idle_w, mean_w);
    const auto sensors = last_c.begin() + static_cast<std::ptrdiff_t>(mean_w.size());
    if (sensors != last_c.end()) figures.score.peak_c = *std::max_element(sensors, last_c.end());
}

Forecast::Figures Forecast::of(const Setting& setting, const ForecastError& error) {
    set_clocks(setting.points);
    Figures figures{
        {0, 0, NAN}, PerDevice<double>(platform_.devices.size()), PerDevice<double>(platform_.devices.size())};
    for (std::size_t launch = 0; launch < scenario_.workload.launches.size(); ++launch) {
        const auto own = setting.kernel_shares.find(scenario_.workload.launches[launch].kernel);
        add_launch(launch, own != setting.kernel_shares.end() ? own->second : setting.shares, error, figures);
    }
    if (!std::isfinite(figures.score.time_s)) return figures;
    add_heat(figures);
    figures.score.energy_j *= error.energy_factor;
    figures.score.peak_c += error.peak_offset_k;
    return figures;
}

ForecastError Forecast::learn(const Setting& setting, const Result& result) {
    ForecastError error{PerDevice<double>(platform_.devices.size(), 1.0), 1};
    if (!result.is_finished()) return error;
    // A device that is slowed contends for longer, so the factors depend on each other.
    for (int round = 0; round < learning_rounds; ++round) {
        const Figures figures = of(setting, error);
        for (const DeviceId i : platform_.processors) {
            const double busy_s = result.devices.at(platform_.devices[i].name).kernel_s;
            if (figures.busy_s[i] > 0 && busy_s > 0) error.slowdown[i] *= busy_s / figures.busy_s[i];
        }
    }
    const Score expected = of(setting, error).score;
    if (expected.energy_j > 0 && !std::isnan(result.energy_j))
        error.energy_factor = result.energy_j / expected.energy_j;
    if (!result.sensors.empty()) error.peak_offset_k = result.peak_c() - expected.peak_c;
    return error;
}

}  // namespace soctwin
