#include "sim/analytic/two_point.hpp"

#include <fmt/core.h>

namespace soctwin::analytic {
namespace {

constexpr double most_combinations = 2e6;

}  // namespace

Seconds TwoPointDevice::time(Hertz clock) const {
    if (low_.point.frequency == high_.point.frequency) return high_.time;
    const double cycles = (low_.time - high_.time) / (1 / low_.point.frequency - 1 / high_.point.frequency);
    return cycles / clock + (high_.time - cycles / high_.point.frequency);
}

Watts TwoPointDevice::power(const OperatingPoint& point, Watts idle) const {
    const auto switched = [](const Extreme& run) { return switched_capacitance(run.power, run.idle_power, run.point); };
    return busy_power((switched(low_) + switched(high_)) / 2, idle, point);
}

double TwoPointDevice::ipc_drop(Hertz clock) const {
    if (low_.point.frequency == high_.point.frequency) return high_.ipc_drop;
    const double along = (clock - low_.point.frequency) / (high_.point.frequency - low_.point.frequency);
    return low_.ipc_drop + along * (high_.ipc_drop - low_.ipc_drop);
}

std::vector<double> balance(const std::vector<Seconds>& times_alone) {
    Hertz speed;
    for (const Seconds time : times_alone) speed += 1 / time;
    std::vector<double> shares(times_alone.size());
    for (std::size_t i = 0; i < shares.size(); ++i) shares[i] = 1 / times_alone[i] / speed;
    return shares;
}

Seconds concurrent_time(const std::vector<Seconds>& times_alone, const std::vector<double>& shares,
                        const std::vector<double>& ipc_drops) {
    Seconds longest;
    for (std::size_t i = 0; i < shares.size(); ++i)
        longest = std::max(longest, times_alone[i] * shares[i] / (1 - ipc_drops[i]));
    return longest;
}

TwoPoint::TwoPoint(const Scenario& scenario, const SearchSpace& space)
    : bench_{scenario},
      devices_{space.devices},
      start_{scenario.conditions.requested_points},
      free_clocks_{space.clocks(scenario.platform)},
      other_power_{bench_.idle_power_without(devices_)} {
    double combinations = 1;
    for (const ClockId clock : free_clocks_)
        combinations *= static_cast<double>(scenario.platform.clocks[clock].points.size());
    if (combinations > most_combinations) {
        throw InputError{
            fmt::format("the two-point model would try {:.3g} combinations of clocks, and its limit is {:.0f}; "
                        "pin some with --freq",
                        combinations, most_combinations)};
    }
    const auto point_at = [&](DeviceId device, std::size_t end) { return end * (bench_.points(device).size() - 1); };
    std::vector<std::array<Extreme, 2>> extremes(devices_.size());
    for (std::size_t i = 0; i < devices_.size(); ++i) {
        for (const std::size_t end : {0U, 1U}) {
            const std::size_t point = point_at(devices_[i], end);
            const Profile run = bench_.profile(devices_[i], point);
            extremes[i].at(end) = {run.point, run.time, run.power, bench_.idle_power(devices_[i], point)};
        }
    }
    for (std::size_t i = 0; i < devices_.size(); ++i) {
        for (const std::size_t end : {0U, 1U}) {
            if (scenario.platform.devices[devices_[i]].kind() != DeviceKind::gpu) break;
            extremes[i].at(end).ipc_drop = measure_ipc_drop(i, end, extremes);
        }
        models_.emplace_back(extremes[i][0], extremes[i][1]);
    }
}

/// One GPU at one of its extremes, beside the CPUs at their top clocks, each with its own part of the work.
double TwoPoint::measure_ipc_drop(std::size_t gpu, std::size_t end,
                                  const std::vector<std::array<Extreme, 2>>& extremes) {
    Shares shares(bench_.platform().devices.size());
    for (std::size_t i = 0; i < devices_.size(); ++i) {
        if (i != gpu && bench_.platform().devices[devices_[i]].kind() != DeviceKind::cpu) continue;
        const std::size_t own_end = i == gpu ? end : 1;
        bench_.set_clock(devices_[i], own_end * (bench_.points(devices_[i]).size() - 1));
        shares[devices_[i]] = 1 / extremes[i].at(own_end).time.value();
    }
    round_shares(shares);
    const DeviceResult own = bench_.run(shares).devices.at(bench_.platform().devices[devices_[gpu]].name);
    // The instructions are the same either way, so IPC falls as the cycles grow.
    return own.busy_s > 0 ? own.contention_s / own.busy_s : 0;
}

Prediction TwoPoint::predict(const ClockPoints& points) const {
    std::vector<Seconds> times;
    std::vector<double> drops;
    Watts power = other_power_;
    for (std::size_t i = 0; i < devices_.size(); ++i) {
        const std::size_t point = points[bench_.platform().devices[devices_[i]].clock];
        const OperatingPoint& at = bench_.points(devices_[i])[point];
        times.push_back(models_[i].time(at.frequency));
        drops.push_back(models_[i].ipc_drop(at.frequency));
        power += models_[i].power(at, bench_.idle_power(devices_[i], point));
    }
    const std::vector<double> shares = balance(times);
    const Seconds time = concurrent_time(times, shares, drops);
    Setting setting{points, Shares(bench_.platform().devices.size())};
    for (std::size_t i = 0; i < devices_.size(); ++i) setting.shares[devices_[i]] = shares[i];
    return {setting, {time.value(), (power * time).value(), NAN}};
}

Prediction TwoPoint::choose(const Goal& goal) const {
    return best_over_clocks(bench_.platform(), start_, free_clocks_, goal,
                            [&](const ClockPoints& points) { return predict(points); });
}

}  // namespace soctwin::analytic
