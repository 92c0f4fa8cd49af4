#include "sim/analytic/optic.hpp"

#include <fmt/core.h>

#include "common/text/strings.hpp"

namespace soctwin::analytic {
namespace {

DevicePair pair_of(const Platform& platform, const std::vector<DeviceId>& devices) {
    const auto is = [&](std::size_t i, DeviceKind kind) { return platform.devices[devices[i]].kind() == kind; };
    if (devices.size() == 2 && is(0, DeviceKind::cpu) && is(1, DeviceKind::gpu)) return {devices[0], devices[1]};
    throw InputError{
        fmt::format("OPTiC splits a kernel between one CPU and one GPU; choose them with --devices, from: {}",
                    join(platform.processor_names()))};
}

StreamSurvey survey(const Bench& bench, DevicePair devices, const std::optional<StreamCaptures>& captures) {
    StreamSurvey found = survey_streams(bench, devices);
    if (captures) found.runs = read_stream_captures(*captures, bench.platform(), devices, found.runs);
    return found;
}

}  // namespace

Optic::Optic(const Scenario& scenario, const SearchSpace& space, const std::optional<StreamCaptures>& stream_captures)
    : devices_{pair_of(scenario.platform, space.devices)},
      bench_{scenario},
      start_{scenario.conditions.requested_points},
      free_clocks_{space.clocks(scenario.platform)},
      survey_{survey(bench_, devices_, stream_captures)},
      cpu_rates_{survey_.runs.cpu},
      gpu_rates_{survey_.runs.gpu},
      slowdown_{survey_.runs.together},
      heat_{measure_heat(scenario, devices_.cpu, profile_point(devices_.cpu))},
      cpu_{bench_.profile(devices_.cpu, profile_point(devices_.cpu))},
      gpu_{bench_.profile(devices_.gpu, profile_point(devices_.gpu))} {
    if (!heat_ || !heat_->limit) return;
    const std::size_t low = heat_->throttled_point;
    heat_->limit->throttled = {bench_.points(devices_.cpu)[low].frequency, power_alone(devices_.cpu, low)};
}

/// The paper names no profile clock. Three quarters of the way up is near where the optima lie.
std::size_t Optic::profile_point(DeviceId device) const { return (bench_.points(device).size() - 1) * 3 / 4; }

Seconds Optic::time_alone(DeviceId device, std::size_t point) const {
    const Hertz clock = bench_.points(device)[point].frequency;
    return device == devices_.cpu ? survey_.cpu.time(cpu_.cpu, cpu_.time, cpu_.point.frequency, clock)
                                  : survey_.gpu.time(gpu_.gpu, gpu_.point.frequency, clock);
}

Watts Optic::power_alone(DeviceId device, std::size_t point) const {
    const Profile& profile = device == devices_.cpu ? cpu_ : gpu_;
    const Farads switched =
        switched_capacitance(profile.power, bench_.idle_power(device, profile_point(device)), profile.point);
    return busy_power(switched, bench_.idle_power(device, point), bench_.points(device)[point]);
}

double Optic::contention(std::size_t cpu_point, std::size_t gpu_point) const {
    const double cpu_ratio = bench_.points(devices_.cpu)[cpu_point].frequency / cpu_.point.frequency;
    const double gpu_ratio = bench_.points(devices_.gpu)[gpu_point].frequency / gpu_.point.frequency;
    return slowdown_(cpu_rates_(survey_.cpu.intensity(cpu_.cpu), cpu_ratio, cpu_.rates),
                     gpu_rates_(gpu_intensity(gpu_.gpu), gpu_ratio, gpu_.rates));
}

Prediction Optic::predict(const ClockPoints& points, OpticVariant variant) const {
    const Platform& platform = bench_.platform();
    const std::size_t cpu_point = points[platform.devices[devices_.cpu].clock];
    const std::size_t gpu_point = points[platform.devices[devices_.gpu].clock];
    const ClockedPower set{bench_.points(devices_.cpu)[cpu_point].frequency, power_alone(devices_.cpu, cpu_point)};
    const Seconds cpu_alone = time_alone(devices_.cpu, cpu_point);
    const bool sees_heat = heat_ && variant != OpticVariant::no_thermal;
    std::optional<ThrottledRun> throttled;
    if (sees_heat && heat_->limit) throttled = throttle(cpu_alone, set, heat_->initial, heat_->core, *heat_->limit);
    const CoExecution run = co_execute(cpu_alone, time_alone(devices_.gpu, gpu_point), throttled,
                                       variant == OpticVariant::whole ? contention(cpu_point, gpu_point) : 0);

    const Watts others = power_alone(devices_.gpu, gpu_point) + bench_.idle_power_without({devices_.cpu, devices_.gpu});
    Joules energy = (set.power + others) * run.time;
    double peak_c =
        sees_heat ? std::max(heat_->initial, heat_->core.after(run.time, set.power, heat_->initial)).value() : NAN;
    if (throttled && throttled->until_limit < run.time) {
        const ClockedPower low = heat_->limit->throttled;
        const Hertz mean_clock =
            set.clock * ((cpu_alone - throttled->until_limit) / (throttled->time - throttled->until_limit));
        const double slow_share = (set.clock - mean_clock) / (set.clock - low.clock);
        energy -= slow_share * (set.power - low.power) * (run.time - throttled->until_limit);
        peak_c = std::max(heat_->initial, heat_->limit->trip).value();
    }
    Setting setting{points, Shares(platform.devices.size())};
    setting.shares[devices_.cpu] = run.cpu_share;
    setting.shares[devices_.gpu] = 1 - run.cpu_share;
    return {setting, {run.time.value(), energy.value(), peak_c}};
}

Prediction Optic::choose(const Goal& goal, OpticVariant variant) const {
    return best_over_clocks(bench_.platform(), start_, free_clocks_, goal,
                            [&](const ClockPoints& points) { return predict(points, variant); });
}

}  // namespace soctwin::analytic
