#include "sim/runtime/runtime.hpp"

#include <algorithm>

namespace soctwin {
namespace {

/// A priority under HEFT is the frame's serial number above the task's turn.
constexpr unsigned turn_bits = 24;

}  // namespace

GraphRuntime::GraphRuntime(const sc_core::sc_module_name& name, const GraphPlan& plan, EventKernel& kernel,
                           TraceSink* spans)
    : sc_module{name},
      plan_{plan},
      graph_{plan.graph()},
      scenario_{plan.program().scenario()},
      kernel_{kernel},
      spans_{spans},
      lanes_(scenario_.platform.processor_count()),
      work_(lanes_.size()) {
    for (const Application& application : graph_.applications)
        sources_.emplace_back(application, sources_.size(), lanes_.size());
    // It also runs once at time 0.
    SC_METHOD(frames_arrive);
    sensitive << arrival_;
}

void GraphRuntime::frames_arrive() {
    kernel_.count_event();
    now_ = to_seconds(now());
    admit_frames();
    serve_idle_devices();
}

void GraphRuntime::admit_frames() {
    for (FrameSource& source : sources_) {
        while (const std::optional<Seconds> due = source.next_admission()) {
            if (to_time(*due) > now()) {
                arrival_.notify(to_time(*due) - now());
                break;
            }
            Frame& frame = source.admit(now_);
            frame.serial = frames_admitted_++;
            for (TaskRun& run : frame.runs) {
                if (run.waits_for == 0) release(run);
            }
        }
    }
}

const Placement& GraphRuntime::choose(const TaskPlan& plan, double repeat) const {
    const Placement* best = plan.options.front();
    if (plan.options.size() == 1) return *best;
    std::optional<Seconds> soonest;
    for (const Placement* option : plan.options) {
        const Lane& lane = lanes_[option->devices.front()];
        const Seconds end = std::max(Seconds{}, lane.backlog - (now_ - lane.backlog_since)) + repeat * option->time;
        if (soonest && *soonest <= end) continue;
        soonest = end;
        best = option;
    }
    return *best;
}

void GraphRuntime::release(TaskRun& run) {
    const TaskPlan& plan = plan_.task(run.frame->application, run.task);
    run.ready = now_;
    run.repeats_left = plan.repeat;
    run.step = 0;
    run.placement = &choose(plan, static_cast<double>(run.repeats_left));
    run.estimate = static_cast<double>(plan.repeat) * run.placement->time;
    run.priority =
        graph_.scheduler == Scheduler::heft ? (run.frame->serial << turn_bits) + plan.turn : tasks_released_++;
    for (const std::size_t device : run.placement->devices) {
        Lane& lane = lanes_[device];
        if (lane.backlog == Seconds{}) lane.backlog_since = now_;
        lane.backlog += run.estimate;
    }
    queue_step(run);
}

void GraphRuntime::queue_step(TaskRun& run) {
    const Step& step = run.placement->steps[run.step];
    run.open_jobs = step.jobs.size();
    if (step.method != SplitMethod::shares) {
        run.open_jobs = 0;
        run.groups_left = scenario_.workload.launches[step.launch].range.groups();
        run.chunks.emplace(step.method, run.groups_left, step.jobs.size());
    }
    for (const PlannedJob& job : step.jobs) lanes_[job.device].queue.push({run.priority, &run, &job, run.steps_done});
}

void GraphRuntime::serve_idle_devices() {
    for (std::size_t device = 0; device < lanes_.size(); ++device) {
        Lane& lane = lanes_[device];
        while (lane.current.run == nullptr && !lane.queue.empty()) {
            const Ticket ticket = lane.queue.top();
            lane.queue.pop();
            if (ticket.steps_done == ticket.run->steps_done && start(device, ticket)) lane.waiting_since.reset();
        }
    }
}

bool GraphRuntime::start(std::size_t device, const Ticket& ticket) {
    TaskRun& run = *ticket.run;
    const Step& step = run.placement->steps[run.step];
    Lane& lane = lanes_[device];
    Job job = ticket.job->job;
    lane.groups = ticket.job->groups;
    if (step.method != SplitMethod::shares) {
        if (run.groups_left == 0) return false;
        const GroupRange chunk = run.chunks->take(scenario_.platform.devices[device].cores);
        job = plan_.program().job(step.launch, device, chunk, Layout::contiguous);
        lane.groups = chunk.count;
        run.groups_left -= chunk.count;
        ++run.open_jobs;
        lane.queue.push(ticket);
    }
    if (!run.start && step.kind != Step::Kind::enqueue) run.start = now_;
    lane.current = ticket;
    lane.started = now_;
    devices[static_cast<int>(device)]->start(job);
    return true;
}

void GraphRuntime::account_for(std::size_t device, const Step& step) {
    const Lane& lane = lanes_[device];
    const TaskRun& run = *lane.current.run;
    (step.kind == Step::Kind::kernel ? work_[device].in_kernels : host_time_) += now_ - lane.started;
    if (step.kind == Step::Kind::enqueue) return;
    work_[device].work_groups += lane.groups;
    sources_[run.frame->application].count_groups(run.task, device, lane.groups);
    if (spans_ == nullptr) return;
    const Application& application = graph_.applications[run.frame->application];
    const Task& task = application.tasks[run.task];
    std::string name = application.name + "/" + task.name;
    if (task.launch_count > 1) name += "/" + scenario_.workload.launches[step.launch].kernel;
    spans_->add_span({scenario_.platform.devices[device].name, name, lane.started, now_, lane.groups});
}

void GraphRuntime::job_finished(std::size_t device) {
    now_ = to_seconds(now());
    Lane& lane = lanes_[device];
    TaskRun& run = *lane.current.run;
    account_for(device, run.placement->steps[run.step]);
    lane.current.run = nullptr;
    if (--run.open_jobs == 0 && run.groups_left == 0) {
        finish_step(run);
    } else {
        lane.waiting_since = now_;
    }
    serve_idle_devices();
}

void GraphRuntime::finish_step(TaskRun& run) {
    for (const PlannedJob& job : run.placement->steps[run.step].jobs) {
        std::optional<Seconds>& since = lanes_[job.device].waiting_since;
        if (since) work_[job.device].waiting += now_ - *since;
        since.reset();
    }
    ++run.steps_done;
    if (++run.step == run.placement->steps.size()) {
        run.step = 0;
        if (--run.repeats_left == 0) return finish_task(run);
    }
    queue_step(run);
}

void GraphRuntime::finish_task(TaskRun& run) {
    run.end = now_;
    for (const std::size_t device : run.placement->devices) {
        Lane& lane = lanes_[device];
        lane.backlog -= run.estimate;
        // Rounding must not leave a trace of a backlog that is gone.
        if (lane.backlog < 1e-6 * run.placement->time) lane.backlog = {};
        lane.backlog_since = now_;
    }
    Frame& frame = *run.frame;
    for (const std::size_t follower : plan_.task(frame.application, run.task).followers) {
        TaskRun& next = frame.runs[follower];
        next.released_by = &run;
        if (--next.waits_for == 0) release(next);
    }
    if (--frame.open_tasks > 0) return;
    sources_[frame.application].retire(run);
    admit_frames();
    if (std::all_of(sources_.begin(), sources_.end(), [](const FrameSource& source) { return source.is_done(); })) {
        kernel_.stop(Outcome::completed);
    }
}

std::vector<ApplicationResult> GraphRuntime::applications() const {
    std::vector<ApplicationResult> results;
    for (const FrameSource& source : sources_) results.push_back(source.result());
    return results;
}

}  // namespace soctwin
