#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "common/text/quantity_text.hpp"
#include "sim/engine/result.hpp"

namespace soctwin {
namespace {

/// A smaller loss, as a share of the run, is not worth naming as the limit.
constexpr double notable_loss = 0.05;
/// Above this share of the bandwidth, waiting for DRAM is a matter of bandwidth more than latency.
constexpr double crowded_bus = 0.8;

/// How much sooner the run would end if the devices that waited had worked on at their pace.
Seconds imbalance_loss(const Result& result) {
    // A task graph's devices also stand idle for want of a ready task.
    if (!result.applications.empty()) {
        const auto waits_less = [](const DeviceResult& a, const DeviceResult& b) { return a.waiting < b.waiting; };
        return std::max_element(result.devices.begin(), result.devices.end(), waits_less)->waiting / 2;
    }
    Hertz throughput;
    for (const DeviceResult& device : result.devices) {
        if (device.in_kernels > Seconds{}) throughput += device.share / device.in_kernels;
    }
    return throughput > Hertz{} ? result.time - result.host_time - 1 / throughput : Seconds{};
}

/// Each frame ended before the next arrived.
bool keeps_up(const ApplicationResult& application) {
    const auto overlaps = [](const FrameResult& frame, const FrameResult& next) {
        return frame.arrival + frame.latency > next.arrival - Seconds{1e-9};
    };
    const std::vector<FrameResult>& frames = application.frames;
    return frames.size() > 1 && std::adjacent_find(frames.begin(), frames.end(), overlaps) == frames.end();
}

Limit own_limit(const Result& result, const DeviceResult& slowest) {
    const TimeAccount& time = slowest.time;
    const double stalled = time.busy > Seconds{} ? time.memory / time.busy : 0;
    if (stalled <= 0.5) {
        return {Limit::Kind::compute, slowest.name,
                fmt::format("compute on {}, at {:.0f} MHz", slowest.name, in_megahertz(slowest.mean_frequency))};
    }
    const bool is_crowded = result.devices.back().time.busy / result.time > crowded_bus;
    return {Limit::Kind::memory, slowest.name,
            fmt::format("DRAM {}: {} stalls for {:.0f} % of its time", is_crowded ? "bandwidth" : "latency",
                        slowest.name, 100 * stalled)};
}

}  // namespace

std::string_view name_of(Limit::Kind kind) {
    constexpr std::array<std::string_view, 8> names{"compute",   "memory",   "throttling", "contention",
                                                    "imbalance", "overhead", "stopped",    "arrivals"};
    return names.at(static_cast<std::size_t>(kind));
}

Limit find_limit(const Result& result) {
    if (result.status.outcome != Outcome::completed) return {Limit::Kind::stopped, "", result.status.cause};
    if (!result.applications.empty() && std::all_of(result.applications.begin(), result.applications.end(), keeps_up)) {
        return {Limit::Kind::arrivals, "", "the frame rate: each frame ended before the next arrived"};
    }
    const DeviceResult* slowest = &result.devices.front();
    const DeviceResult* idlest = slowest;
    for (const DeviceResult& device : result.devices) {
        if (device.in_kernels > slowest->in_kernels) slowest = &device;
        if (device.waiting > idlest->waiting) idlest = &device;
    }
    const std::string& name = slowest->name;
    const TimeAccount& time = slowest->time;
    const Seconds overhead = time.launching + result.host_time;
    const Seconds imbalance = imbalance_loss(result);
    const std::array<std::pair<Seconds, Limit>, 4> losses{{
        {time.throttling,
         {Limit::Kind::throttling, name,
          fmt::format("heat: throttling cost {} {}", name, to_text(time.throttling, 3))}},
        {time.contention,
         {Limit::Kind::contention, name,
          fmt::format("DRAM contention: it cost {} {}", name, to_text(time.contention, 3))}},
        {imbalance,
         {Limit::Kind::imbalance, name,
          fmt::format("the split: {} waited {} for the rest", idlest->name, to_text(idlest->waiting, 3))}},
        {overhead,
         {Limit::Kind::overhead, name, fmt::format("launches and host work: they took {}", to_text(overhead, 3))}},
    }};
    const auto* largest = &losses.front();
    for (const auto& loss : losses) {
        if (loss.first > largest->first) largest = &loss;
    }
    return largest->first > notable_loss * result.time ? largest->second : own_limit(result, *slowest);
}

}  // namespace soctwin
