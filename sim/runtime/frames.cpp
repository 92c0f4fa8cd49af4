#include "sim/runtime/frames.hpp"

#include <algorithm>
#include <cmath>

namespace soctwin {
namespace {

constexpr double rounding = 1e-9;

/// The frames of an application with a rate that arrive before that time, if none is skipped.
double arrivals_before(const Application& application, Seconds time) {
    return std::max(std::ceil((time - application.start) / *application.period - rounding), 0.0);
}

std::uint64_t frames_of(const Application& application, const Scenario& scenario) {
    if (!scenario.duration || !scenario.workload.graph) return application.frames;
    return application.period ? static_cast<std::uint64_t>(arrivals_before(application, *scenario.duration))
                              : UINT64_MAX;
}

}  // namespace

FrameSource::FrameSource(const Application& application, std::size_t index, const Scenario& scenario)
    : application_{application},
      index_{index},
      platform_{scenario.platform},
      groups_(application.tasks.size() * platform_.devices.size()),
      all_frames_{frames_of(application, scenario)},
      duration_{scenario.duration} {
    if (duration_) meter_.emplace(*duration_, application.start);
    result_.name = application.name;
    if (application.deadline) result_.deadline_s = application.deadline->value();
    for (const Task& task : application.tasks) tallies_.push_back({task.after.size()});
}

std::optional<Seconds> FrameSource::next_admission() const {
    if (admitted_ == all_frames_ || admitted_ - retired_ == application_.in_flight) return std::nullopt;
    return application_.start + slip_ + static_cast<double>(admitted_) * application_.period.value_or(Seconds{});
}

Frame& FrameSource::admit(Seconds now) {
    if (unused_.empty()) {
        unused_.push_back(&frames_.emplace_back());
        unused_.back()->runs.resize(application_.tasks.size());
    }
    Frame& frame = *unused_.back();
    unused_.pop_back();
    frame.application = index_;
    if (application_.skips_late_frames) slip_ += std::max(now - *next_admission(), Seconds{});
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
    if (meter_) meter_->count(std::max(last.end, frame.arrival + application_.period.value_or(Seconds{})));
    last_end_ = last.end;
    last_latency_s_ = latency.value();
    ++retired_;
    unused_.push_back(&frame);
}

ApplicationState FrameSource::state(Seconds now) const {
    ApplicationState state{all_frames_ == UINT64_MAX ? admitted_ : all_frames_,
                           admitted_,
                           retired_,
                           result_.missed_deadlines,
                           {},
                           result_.deadline_s,
                           last_latency_s_,
                           {}};
    if (const auto period = application_.period) {
        state.period_s = period->value();
        // Frames go on arriving while there is no room for them. One that falls due now is counted once it is admitted.
        const double due = std::min(arrivals_before(application_, now), static_cast<double>(all_frames_));
        if (!application_.skips_late_frames) state.arrived = std::max(admitted_, static_cast<std::uint64_t>(due));
    }
    for (const Frame& frame : frames_) {
        if (frame.open_tasks > 0)
            state.oldest_age_s = std::max(state.oldest_age_s.value_or(0), (now - frame.arrival).value());
    }
    return state;
}

ApplicationResult FrameSource::result(bool is_finished) const {
    ApplicationResult result = result_;
    if (meter_ && is_finished) result.sustained = meter_->result();
    // A frame that was skipped, or that the end of the run cut off after its deadline, has missed it too.
    if (application_.period && application_.deadline && is_finished) {
        const double overdue = duration_ ? arrivals_before(application_, *duration_ - *application_.deadline) -
                                               static_cast<double>(retired_)
                                         : std::floor(slip_ / *application_.period + rounding);
        result.missed_deadlines += static_cast<std::uint64_t>(std::max(overdue, 0.0));
    }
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
