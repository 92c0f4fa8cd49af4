#include "hw-bridge/record/frame_workload.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/text/quantity_text.hpp"
#include "hw-bridge/record/recorded_values.hpp"
#include "hw-bridge/system/software_renderer.hpp"

namespace soctwin::bridge {
namespace {

using yaml::Node;
using Times = std::vector<Seconds>;

/// Of more frames, evenly spaced stretches are listed.
constexpr std::size_t most_listed_frames = 10'000;
constexpr std::size_t frames_in_a_stretch = 100;
/// A frame that takes this much longer than its work is taken to have waited for its turn.
constexpr double paced_from = 1.15;
/// Other threads that are busy for less of the time are left out.
constexpr double least_other_load = 0.05;

Seconds mean_of(const Times& times) {
    return std::accumulate(times.begin(), times.end(), Seconds{}) / std::max(static_cast<double>(times.size()), 1.0);
}

Node task_of(const char* key, const Times& times, Hertz clock, double share = 1) {
    const Seconds mean = std::max(mean_of(times), Seconds{1e-7});
    Node task = Node::map();
    task.put(key, Node::scalar(to_text(share * mean, 6)));
    if (clock > Hertz{}) task.put("at_clock", Node::scalar(to_text(clock, 6)));
    Node& costs = task.put("by_frame", Node::list());
    const std::size_t listed = std::min(times.size(), most_listed_frames);
    for (std::size_t i = 0; i < listed; ++i) {
        const auto frame =
            static_cast<std::size_t>(std::uint64_t{i - i % frames_in_a_stretch} * times.size() / listed) +
            i % frames_in_a_stretch;
        costs.children.push_back(Node::scalar(fmt::format("{:.3g}", std::max(times[frame] / mean, 1e-3))));
    }
    return task;
}

struct Columns {
    Times cpu;
    Times other_cpu;
    Times gpu;
    /// Of the frames that are not slow: their mean length, and their mean work.
    Seconds period;
    Seconds usual_cpu;
    Seconds usual_gpu;
};

Columns columns_of(std::vector<MeasuredFrame> frames) {
    if (frames.size() > 1) frames.erase(frames.begin());
    Times timed;
    for (const MeasuredFrame& frame : frames) {
        if (frame.gpu) timed.push_back(*frame.gpu);
    }
    const Seconds mean_gpu = mean_of(timed);
    Seconds slow = slow_frame_time(frames);
    Seconds paused;
    for (const MeasuredFrame& frame : frames) {
        if (frame.length() > slow)
            paused += std::max(frame.length() - frame.cpu - frame.gpu.value_or(mean_gpu), Seconds{});
    }
    // No task stands for a pause, so where those matter they lower the rate.
    if (paused > 0.1 * (frames.back().end - frames.front().start)) slow = Seconds{HUGE_VAL};
    Columns columns;
    double usual = 0;
    for (const MeasuredFrame& frame : frames) {
        columns.cpu.push_back(frame.cpu);
        columns.other_cpu.push_back(frame.other_cpu);
        columns.gpu.push_back(frame.gpu.value_or(mean_gpu));
        if (frame.length() > slow) continue;
        ++usual;
        columns.period += frame.length();
        columns.usual_cpu += frame.cpu;
        columns.usual_gpu += columns.gpu.back();
    }
    for (Seconds* sum : {&columns.period, &columns.usual_cpu, &columns.usual_gpu}) *sum = *sum / usual;
    return columns;
}

/// Whether the CPU prepares a frame while the GPU draws the one before.
bool overlaps(const RecordedFrames& recorded, const Columns& columns) {
    if (10 * recorded.drained_frames >= 9 * recorded.frames.size()) return false;
    const Seconds in_turn = columns.usual_cpu + columns.usual_gpu;
    if (columns.period > paced_from * in_turn) return recorded.presents;
    return columns.period < (in_turn + std::max(columns.usual_cpu, columns.usual_gpu)) / 2;
}

}  // namespace

Node frames_as_workload(const RecordedFrames& recorded, Hertz cpu_clock, Hertz gpu_clock) {
    const Columns columns = columns_of(recorded.frames);
    const double in_flight = overlaps(recorded, columns) ? 2 : 1;
    const Seconds work =
        in_flight > 1 ? std::max(columns.usual_cpu, columns.usual_gpu) : columns.usual_cpu + columns.usual_gpu;
    // A software renderer's threads are the GPU.
    const Seconds others = is_software_renderer(recorded.renderer) ? Seconds{} : mean_of(columns.other_cpu);
    Node game = Node::map();
    game.put("frames", Node::scalar(std::to_string(recorded.frames.size())));
    game.put("in_flight", number_node(in_flight));
    if (columns.period > paced_from * work) {
        game.put("rate", Node::scalar(to_text(1 / columns.period, 5)));
        game.put("when_late", Node::scalar("skip"));
    }
    Node tasks = Node::map();
    tasks.put("cpu", task_of("cpu_time", columns.cpu, cpu_clock));
    tasks.put("gpu", task_of("gpu_time", columns.gpu, gpu_clock)).put("after", Node::scalar("cpu"));
    // As few as could have done it within a frame.
    const double threads =
        others > least_other_load * columns.period ? std::min(std::ceil(others / columns.period), 64.0) : 0;
    for (int thread = 1; thread <= threads; ++thread)
        tasks.put(fmt::format("other-{}", thread), task_of("cpu_time", {others}, cpu_clock, 1 / threads))
            .erase("by_frame");
    game.put("tasks", std::move(tasks));
    Node workload = Node::map();
    workload.put("description", Node::scalar("The frames of a recorded program, as drawn by " + recorded.renderer));
    workload.put("applications", Node::map()).put("game", std::move(game));
    return workload;
}

}  // namespace soctwin::bridge
