#include "sim/runtime/frames.hpp"

#include <algorithm>
#include <cmath>

namespace soctwin {

FrameSource::FrameSource(const Application& application, std::size_t index, const Platform& platform)
    : application_{application},
      index_{index},
      platform_{platform},
      groups_(application.tasks.size() * platform.devices.size()) {
    result_.name = application.name;
    if (application.deadline) result_.deadline_s = application.deadline->value();
    for (const Task& task : application.tasks) tallies_.push_back({task.after.size()});
}

std::optional<Seconds> FrameSource::next_admission() const {
    if (admitted_ == application_.frames || admitted_ - retired_ == application_.in_flight) return std::nullopt;
    return application_.start + static_cast<double>(admitted_) * application_.period.value_or(Seconds{});
}

Frame& FrameSource::admit(Seconds now) {
    if (unused_.empty()) {
        unused_.push_back(&frames_.emplace_back());
        unused_.back()->runs.resize(application_.tasks.size());
    }
    Frame& frame = *unused_.back();
    unused_.pop_back();
    frame.application = index_;
    frame.arrival = application_.period ? std::min(*next_admission(), now) : now;
    frame.number = admitted_++;
    frame.open_tasks = frame.runs.size();
    result_.frames.push_back({frame.arrival.value(), -1});
    for (std::size_t task = 0; task < frame.runs.size(); ++task) {
        TaskRun& run = frame.runs[task];
        run.frame = &frame;
        run.task = task;
        run.waits_for = tallies_[task].waits_for;
        run.released_by = nullptr;
        run.start.reset();
    }
    return frame;
}

void FrameSource::retire(const TaskRun& last) {
    Frame& frame = *last.frame;
    const Seconds latency = last.end - frame.arrival;
    result_.frames[frame.number].latency_s = latency.value();
    if (application_.deadline && latency > *application_.deadline) ++result_.missed_deadlines;
    for (const TaskRun& run : frame.runs) {
        tallies_[run.task].running += run.end - *run.start;
        tallies_[run.task].queued += *run.start - run.ready;
    }
    if (latency > longest_) {
        longest_ = latency;
        result_.critical_path.clear();
        for (const TaskRun* run = &last; run != nullptr; run = run->released_by) {
            const auto since_arrival = [&](Seconds time) { return (time - frame.arrival).value(); };
            result_.critical_path.push_back({application_.tasks[run->task].name, since_arrival(run->ready),
                                             since_arrival(*run->start), since_arrival(run->end)});
        }
    }
    last_end_ = last.end;
    last_latency_s_ = latency.value();
    ++retired_;
    unused_.push_back(&frame);
}

ApplicationState FrameSource::state(Seconds now) const {
    ApplicationState state{application_.frames, admitted_,       retired_, result_.missed_deadlines, {},
                           result_.deadline_s,  last_latency_s_, {}};
    if (const auto period = application_.period) {
        state.period_s = period->value();
        // Frames go on arriving while there is no room for them. One that falls due now is counted once it is admitted.
        constexpr double rounding = 1e-9;
        const double due = std::clamp(std::ceil((now - application_.start) / *period - rounding), 0.0,
                                      static_cast<double>(application_.frames));
        state.arrived = std::max(admitted_, static_cast<std::uint64_t>(due));
    }
    for (const Frame& frame : frames_) {
        if (frame.open_tasks > 0)
            state.oldest_age_s = std::max(state.oldest_age_s.value_or(0), (now - frame.arrival).value());
    }
    return state;
}

ApplicationResult FrameSource::result() const {
    ApplicationResult result = result_;
    const auto is_unfinished = [](const FrameResult& frame) { return frame.latency_s < 0; };
    result.frames.erase(std::remove_if(result.frames.begin(), result.frames.end(), is_unfinished), result.frames.end());
    std::reverse(result.critical_path.begin(), result.critical_path.end());
    const auto frames = static_cast<double>(retired_);
    for (std::size_t task = 0; task < tallies_.size(); ++task) {
        TaskResult& added = result.tasks.emplace_back(TaskResult{application_.tasks[task].name});
        added.running_s = tallies_[task].running.value() / std::max(frames, 1.0);
        added.queued_s = tallies_[task].queued.value() / std::max(frames, 1.0);
        for (const DeviceId device : platform_.processors) {
            const std::uint64_t groups = groups_[task * platform_.devices.size() + device.index()];
            if (groups > 0) added.work_groups[platform_.devices[device].name] = groups;
        }
    }
    // A stream that keeps up has its own rate, and no more.
    const Seconds span = std::max(last_end_ - application_.start, frames * application_.period.value_or(Seconds{}));
    if (span > Seconds{}) result.throughput_hz = frames / span.value();
    return result;
}

}  // namespace soctwin
