#include "calibration/fit/frame_fit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/compare/drives.hpp"
#include "calibration/fit/workload_fit.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/trace/channel_mean.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/governors/policy_parts.hpp"
#include "sim/runtime/command_graph.hpp"

namespace soctwin {
namespace {

using yaml::Node;

constexpr const char* tasks_path = "applications.game.tasks.";
/// Nearer clocks leave the stall in the noise.
constexpr double least_clock_ratio = 1.1;
/// Rail monitors average over a quarter of a second, and drivers take a while to raise their clocks.
constexpr Seconds settling{0.5};
constexpr Seconds least_time_for_power{1};

/// One capture, as the twin would run it.
struct Replay {
    const FrameCapture& capture;
    Scenario scenario;
    Seconds start;
    Seconds end;
    bool is_one_of_several = false;

    std::optional<double> mean(ChannelKind kind, DeviceId device) const {
        return mean_between(capture.measurement.trace.find(kind, scenario.platform.clock_of(device).name), start, end);
    }

    MeasuredWork& work(const std::string& task) {
        for (Launch& launch : scenario.workload.launches) {
            if (launch.kernel == task && launch.measured) return *launch.measured;
        }
        throw InputError{Place{capture.measurement.record.name},
                         "its workload lacks the measured task " + quote(task) + "; record the program again"};
    }

    /// The CPU's is that of the cores that the program ran on, which `record` has followed.
    Hertz clock(const std::string& task, DeviceId device) {
        const auto mean_mhz = mean(ChannelKind::frequency, device);
        if (mean_mhz || work(task).clock) return work(task).clock.value_or(megahertz(mean_mhz.value_or(0)));
        if (is_one_of_several) {
            throw InputError{
                Place{capture.measurement.record.name},
                fmt::format("it does not show the clock of {}; give the task {} an 'at_clock' in its workload.yaml",
                            quote(scenario.platform.devices[device].name), quote(task))};
        }
        return scenario.platform.clock_of(device).points.back().frequency;
    }
};

Replay replay_of(const FrameCapture& capture, const Node& platform) {
    Node document = Node::map();
    document.put("platform", platform);
    document.put("workload", capture.workload);
    const Node resolved = resolve_scenario_document(std::move(document));
    const Seconds loaded = capture.frames.front().end;
    const Seconds end = capture.frames.back().end;
    Replay replay{capture, read_scenario(yaml::Value{resolved}), std::min(loaded + settling, (loaded + end) / 2), end};
    Scenario& scenario = replay.scenario;
    scenario.trace_period = scenario.time_limit = longest_time_limit;
    // The clocks that were measured hold whatever throttling there was.
    scenario.conditions.throttle = false;
    return replay;
}

DeviceId device_of_task(const std::string& task, const Scenario& scenario) {
    if (const auto device = find_processor(task, scenario)) return *device;
    throw InputError{Place{"--platform " + printable(scenario.platform.name)},
                     "frames need a CPU and a GPU; choose another"};
}

/// The least squares line through the times over 1 / clock, with a stall from none to all of the time.
FittedFrameTask fit_time(std::vector<Replay>& replays, const std::string& task, DeviceId device) {
    const auto count = static_cast<double>(replays.size());
    Seconds mean_cycle;
    Seconds mean_time;
    std::set<Hertz> clocks;
    for (Replay& each : replays) {
        clocks.insert(each.clock(task, device));
        mean_cycle += 1 / each.clock(task, device) / count;
        mean_time += each.work(task).time / count;
    }
    FittedFrameTask fitted{task, replays[0].scenario.platform.devices[device].name, replays[0].clock(task, device), {}};
    double cycles = mean_time / mean_cycle;
    if (*clocks.rbegin() >= least_clock_ratio * *clocks.begin()) {
        double covariance = 0;
        double variance = 0;
        for (Replay& each : replays) {
            const double offset = (1 / each.clock(task, device) - mean_cycle).value();
            covariance += offset * (each.work(task).time - mean_time).value();
            variance += offset * offset;
        }
        cycles = std::clamp(covariance / variance, 0.0, cycles);
        fitted.stall = std::max(mean_time - cycles * mean_cycle, Seconds{});
    }
    fitted.time = fitted.stall.value_or(Seconds{}) + cycles / fitted.clock;
    for (Replay& each : replays) {
        const Seconds time = fitted.stall.value_or(Seconds{}) + cycles / each.clock(task, device);
        fitted.misfit = std::max(fitted.misfit, std::abs(time / each.work(task).time - 1));
    }
    return fitted;
}

void run_as_measured(Replay& replay, const std::string& task, DeviceId device) {
    Scenario& scenario = replay.scenario;
    const Hertz clock = replay.clock(task, device);
    replay.work(task).clock = clock;
    scenario.conditions.requested_points[scenario.platform.devices[device].clock] =
        snap_nearest(scenario.platform.clock_of(device), clock);
}

/// Power is linear in the activity, but for the leakage of the heat that it adds, which a second round takes in.
std::optional<double> fit_activity(std::vector<Replay>& replays, DeviceId gpu) {
    double activity = 1;
    for (int round = 0; round < 2; ++round) {
        double covariance = 0;
        double variance = 0;
        for (Replay& each : replays) {
            const auto measured_w = each.mean(ChannelKind::power, gpu);
            if (!measured_w || each.end - each.start < least_time_for_power) continue;
            const auto power_w = [&](double trial) {
                each.work("gpu").activity = trial;
                return mean_power(simulate_to_the_end(each.scenario), each.scenario.platform.clock_of(gpu)).value();
            };
            const double now_w = power_w(activity);
            const double slope_w = (power_w(activity + 0.1) - now_w) / 0.1;
            covariance += slope_w * (*measured_w - now_w);
            variance += slope_w * slope_w;
        }
        if (!(variance > 0)) return std::nullopt;
        activity = std::clamp(activity + covariance / variance, 0.0, 100.0);
    }
    return activity;
}

}  // namespace

FrameFit fit_frames(const std::vector<FrameCapture>& captures, const Node& platform_document,
                    const yaml::Provenance& provenance) {
    std::vector<Replay> replays;
    replays.reserve(captures.size());
    for (const FrameCapture& capture : captures)
        replays.emplace_back(replay_of(capture, platform_document)).is_one_of_several = captures.size() > 1;
    const Platform& platform = replays[0].scenario.platform;
    const DeviceId gpu = device_of_task("gpu", replays[0].scenario);
    const DeviceId cpu = device_of_task("cpu", replays[0].scenario);
    FrameFit fit{{fit_time(replays, "cpu", cpu), fit_time(replays, "gpu", gpu)}, captures[0].workload};
    for (Replay& each : replays) {
        run_as_measured(each, "cpu", cpu);
        run_as_measured(each, "gpu", gpu);
        const auto& [record, trace] = each.capture.measurement;
        const CompareOptions options;
        start_as_measured({trace, record.name, platform, make_timeline(platform, trace, {}), options}, each.start,
                          each.scenario);
    }
    fit.tasks[1].activity = fit_activity(replays, gpu);
    for (const FittedFrameTask& task : fit.tasks) {
        const auto put = [&](const std::string& key, const std::string& text, const yaml::Provenance& from) {
            yaml::set_path(fit.workload, tasks_path + task.name + "." + key, Node::scalar(text, from));
        };
        put(task.name + "_time", to_text(task.time, 6), provenance);
        put("at_clock", to_text(task.clock, 6), {});
        if (task.stall) put("stall", to_text(*task.stall, 6), provenance);
        if (task.activity) put("activity", fmt::format("{:.4g}", *task.activity), provenance);
        if (task.name == "gpu") put("at_cores", std::to_string(platform.devices[gpu].cores), {});
    }
    return fit;
}

}  // namespace soctwin
