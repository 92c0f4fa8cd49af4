#include "sim/engine/limit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "common/text/quantity_text.hpp"

namespace soctwin {
namespace {

/// A smaller loss, as a share of the run, is not worth naming as the limit.
constexpr double notable_loss = 0.05;
/// A device that stalls for more than this share of its time is limited by memory.
constexpr double mostly = 0.5;
/// Above this share of the bandwidth, waiting for DRAM is a matter of bandwidth more than latency.
constexpr double crowded_bus = 0.8;
/// Times are rounded to the event kernel's ticks, so a frame may seem to end just after the next arrives.
constexpr double rounding_s = 1e-9;

std::string time_text(double seconds) { return to_text(Seconds{seconds}, 3); }

/// How much sooner the run would end if the devices that waited had worked on at their pace.
double imbalance_loss_s(const Result& result, const DeviceResult& idlest, const TaskGraph& tasks) {
    // A task graph's devices also stand idle for want of a ready task, and a network's while others have its layers.
    if (!tasks.is_one_task() || !result.layers.empty()) return idlest.waiting_s / 2;
    double throughput_hz = 0;
    for (const auto& [name, device] : result.devices) {
        if (device.kernel_s > 0) throughput_hz += device.share / device.kernel_s;
    }
    return throughput_hz > 0 ? result.time_s - result.host_s - 1 / throughput_hz : 0;
}

/// Each frame ended before the next arrived.
bool keeps_up(const ApplicationResult& application) {
    const auto overlaps = [](const FrameResult& frame, const FrameResult& next) {
        return frame.arrival_s + frame.latency_s > next.arrival_s - rounding_s;
    };
    const std::vector<FrameResult>& frames = application.frames;
    return frames.size() > 1 && std::adjacent_find(frames.begin(), frames.end(), overlaps) == frames.end();
}

/// Frames overlapped, but hardly any was held back.
bool skips_none(const Application& application, const ApplicationResult& result) {
    constexpr double tolerance = 1.002;
    const std::vector<FrameResult>& frames = result.frames;
    return application.skips_late_frames && application.period && frames.size() > 2 * application.in_flight &&
           frames.back().arrival_s - frames.front().arrival_s <
               tolerance * static_cast<double>(frames.size() - 1) * application.period->value();
}

/// The least time in which the serial tasks could have run, since those of different frames and applications overlap.
double serial_bound_s(const Result& result, const TaskGraph& tasks) {
    double longest_s = 0;
    for (std::size_t i = 0; i < result.applications.size(); ++i) {
        const Application& application = tasks.applications[i];
        const ApplicationResult& ran = result.applications[i];
        double sum_s = 0;
        for (std::size_t task = 0; task < ran.tasks.size(); ++task) {
            if (application.tasks[task].kind == Task::Kind::kernels) continue;
            const double own_s = ran.tasks[task].running_s * static_cast<double>(ran.frames.size());
            sum_s += own_s;
            longest_s = std::max({longest_s, own_s, sum_s / static_cast<double>(application.in_flight)});
        }
    }
    return longest_s;
}

/// What limits a device that nothing else holds back.
Limit own_limit(const Result& result, const Platform& platform, const Device& device) {
    const DeviceResult& own = result.devices.at(device.name);
    const double stalled = own.busy_s > 0 ? own.memory_stall_s / own.busy_s : 0;
    if (stalled <= mostly)
        return {"compute", device.name,
                fmt::format("compute on {}, at {:.0f} MHz", device.name, own.mean_frequency_mhz)};
    const Device& memory = platform.devices[platform.memories[device.processor().attached_to]];
    const bool is_crowded = result.devices.at(memory.name).busy_s / result.time_s > crowded_bus;
    return {"memory", device.name,
            fmt::format("DRAM {}: {} stalls for {:.0f} % of its time", is_crowded ? "bandwidth" : "latency",
                        device.name, 100 * stalled)};
}

using Loss = std::pair<double, Limit>;

Loss throttling_loss(const std::string& name, const DeviceResult& device) {
    return {device.throttle_loss_s,
            {"throttling", name, fmt::format("heat: throttling cost {} {}", name, time_text(device.throttle_loss_s))}};
}

Loss contention_loss(const std::string& name, const DeviceResult& device) {
    return {device.contention_s,
            {"contention", name, fmt::format("DRAM contention: it cost {} {}", name, time_text(device.contention_s))}};
}

std::optional<Limit> largest_of(const std::vector<Loss>& losses, const Result& result) {
    const Loss& largest =
        *std::max_element(losses.begin(), losses.end(), [](const Loss& a, const Loss& b) { return a.first < b.first; });
    return largest.first > notable_loss * result.time_s ? std::optional{largest.second} : std::nullopt;
}

/// What held back the program that ended last, or of several the one whose threads had least rest.
Limit limit_of_programs(const Result& result, const Platform& platform) {
    const auto busiest_thread = [](const ProgramResult& program) {
        return *std::max_element(program.threads.begin(), program.threads.end(), [](const auto& a, const auto& b) {
            return a.running_s + a.waiting_s < b.running_s + b.waiting_s;
        });
    };
    const auto rank_of = [&](const ProgramResult& program) {
        const ThreadResult thread = busiest_thread(program);
        return std::pair{program.start_s + program.time_s >= result.time_s - rounding_s,
                         thread.running_s + thread.waiting_s};
    };
    const auto& [name, program] =
        *std::max_element(result.programs.begin(), result.programs.end(),
                          [&](const auto& a, const auto& b) { return rank_of(a.second) < rank_of(b.second); });
    const ThreadResult thread = busiest_thread(program);
    if (program.running_s.empty() || thread.running_s + thread.waiting_s < mostly * program.time_s)
        return {"arrivals", "",
                fmt::format("its own pace: the threads of {} slept or were at barriers for most of their time", name)};
    const std::string& cluster =
        std::max_element(program.running_s.begin(), program.running_s.end(), [](const auto& a, const auto& b) {
            return a.second < b.second;
        })->first;
    const DeviceResult& device = result.devices.at(cluster);
    const Loss crowding{
        thread.waiting_s,
        {"cores", cluster,
         fmt::format("too few cores: a thread of {} waited {} for one", name, time_text(thread.waiting_s))}};
    return largest_of({throttling_loss(cluster, device), contention_loss(cluster, device), crowding}, result)
        .value_or(own_limit(result, platform, platform.devices[find_id(platform.devices, cluster).value()]));
}

}  // namespace

Limit find_limit(const Result& result, const Platform& platform, const TaskGraph& tasks, Seconds serial) {
    if (tasks.applications.empty() ||
        (result.launches_end_s && *result.launches_end_s < (1 - notable_loss) * result.time_s))
        return limit_of_programs(result, platform);
    if (!result.applications.empty() && std::all_of(result.applications.begin(), result.applications.end(), keeps_up)) {
        return {"arrivals", "", "the frame rate: each frame ended before the next arrived"};
    }
    if (!result.applications.empty() &&
        std::equal(tasks.applications.begin(), tasks.applications.end(), result.applications.begin(), skips_none))
        return {"arrivals", "", "the frame rate: frames were not held back"};
    const auto with_most = [&](auto figure) -> const Device& {
        const auto figure_of = [&](DeviceId id) {
            return std::invoke(figure, result.devices.at(platform.devices[id].name));
        };
        const auto has_less = [&](DeviceId a, DeviceId b) { return figure_of(a) < figure_of(b); };
        return platform.devices[*std::max_element(platform.processors.begin(), platform.processors.end(), has_less)];
    };
    // Programs' threads may keep a cluster busy that the tasks never wait for.
    const double serial_s = serial_bound_s(result, tasks);
    const Device& busiest = with_most([&](const DeviceResult& each) {
        return std::pair{std::min(each.kernel_s + std::min(each.thread_s, serial_s), each.busy_s), each.busy_s};
    });
    const std::string& name = busiest.name;
    const std::string& idlest = with_most(&DeviceResult::waiting_s).name;
    const DeviceResult& device = result.devices.at(name);
    double transfer_s = 0;
    for (const auto& [each, figures] : result.devices) transfer_s += figures.transfer_s;
    const double overhead_s =
        device.launch_s + result.host_s - serial.value() - transfer_s + std::max(result.feed_s - device.kernel_s, 0.0);
    const std::vector<Loss> losses{
        throttling_loss(name, device),
        contention_loss(name, device),
        {device.sharing_s,
         {"cores", name,
          fmt::format("too few cores: threads cost the kernels on {} {}", name, time_text(device.sharing_s))}},
        {imbalance_loss_s(result, result.devices.at(idlest), tasks),
         {"imbalance", name,
          fmt::format("the split: {} waited {} for the rest", idlest, time_text(result.devices.at(idlest).waiting_s))}},
        {overhead_s, {"overhead", name, fmt::format("launches and host work: they took {}", time_text(overhead_s))}},
        {transfer_s,
         {"overhead", with_most(&DeviceResult::transfer_s).name,
          fmt::format("{}: they took {}", result.layers.empty() ? "copies and merges" : "hand-overs",
                      time_text(transfer_s))}},
    };
    return largest_of(losses, result).value_or(own_limit(result, platform, busiest));
}

}  // namespace soctwin
