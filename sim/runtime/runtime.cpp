#include "sim/runtime/runtime.hpp"

#include <algorithm>

namespace soctwin {
namespace {

/// A priority under HEFT is the frame's serial number above the task's turn.
constexpr unsigned turn_bits = 24;
/// A backlog under this share of a task's time is what rounding left of one that is gone.
constexpr double negligible_backlog = 1e-6;

}  // namespace

Runtime::Runtime(const sc_core::sc_module_name& name, const CommandGraph& graph, ThreadRunner* cpus, TraceSink* spans)
    : sc_module{name},
      graph_{graph},
      scenario_{graph.program().scenario()},
      spans_{spans},
      queues_(scenario_.platform.devices.size()),
      balanced_times_(graph.balanced_count(),
                      {PerDevice<Seconds>(queues_.size()), PerDevice<Seconds>(queues_.size())}) {
    for (const DeviceId id : scenario_.platform.processors) queues_[id] = std::make_unique<Queue>(*this, id);
    for (const Application& application : graph.tasks().applications) {
        sources_.emplace_back(application, sources_.size(), scenario_);
        expect_frame(unfinished_sources_++);
    }
    if (scenario_.split.method == SplitMethod::dynamic && scenario_.splitter) splitter_ = scenario_.splitter();
    if (graph.tasks().has_serial_tasks())
        serial_threads_.emplace(graph, *cpus, [this](TaskRun& run) { finish_serial(run); });
    has_programs_left_ = !scenario_.workload.programs.empty();
    if (has_programs_left_) {
        programs_.emplace(scenario_, graph.program().threads(), *cpus, [this] {
            has_programs_left_ = false;
            stop_if_done();
        });
    }
    hooks_ = {[this](TaskRun& run) { queue_command(run); }, [this](TaskRun& run, Seconds time) { sleep(run, time); },
              [this](TaskRun& run) { finish_iteration(run); }};
    SC_METHOD(wake_hosts);
    sensitive << wake_up_;
    dont_initialize();
    // It also runs once at time 0.
    SC_METHOD(frames_arrive);
    sensitive << arrival_;
    if (!scenario_.duration) return;
    if (!scenario_.workload.graph && !sources_.empty()) iterations_.emplace(*scenario_.duration);
    SC_METHOD(reach_duration);
    sensitive << duration_reached_;
    dont_initialize();
    duration_reached_.notify(to_time(*scenario_.duration));
}

void Runtime::reach_duration() { control->stop(Outcome::completed, ""); }

void Runtime::stop_if_done() {
    if (unfinished_sources_ == 0 && !has_programs_left_ && !scenario_.duration) control->stop(Outcome::completed, "");
}

void Runtime::frames_arrive() {
    if (now() > sc_core::SC_ZERO_TIME) control->count_event();
    now_ = to_seconds(now());
    admit_frames();
    serve_idle_devices();
}

void Runtime::expect_frame(std::size_t application) {
    if (const auto due = sources_[application].next_admission()) admissions_.emplace(to_time(*due), application);
}

void Runtime::admit_frames() {
    due_sources_.clear();
    for (; !admissions_.empty() && admissions_.top().first <= now(); admissions_.pop())
        due_sources_.push_back(admissions_.top().second);
    std::sort(due_sources_.begin(), due_sources_.end());
    for (const std::size_t application : due_sources_) {
        FrameSource& source = sources_[application];
        for (auto due = source.next_admission(); due && to_time(*due) <= now(); due = source.next_admission()) {
            Frame& frame = source.admit(now_);
            frame.serial = frames_admitted_++;
            for (TaskRun& run : frame.runs) {
                if (run.waits_for == 0) release(run);
            }
        }
        expect_frame(application);
    }
    if (!admissions_.empty()) arrival_.notify(admissions_.top().first - now());
}

/// The option that would end soonest, behind what its device has been given already.
const Placement& Runtime::choose(const TaskPlan& plan) const {
    const Placement* best = plan.options.front();
    if (plan.options.size() == 1) return *best;
    std::optional<Seconds> soonest;
    for (const Placement* option : plan.options) {
        const Queue& own = queue(option->devices.front());
        const Seconds end = std::max(Seconds{}, own.backlog_ - (now_ - own.backlog_since_)) +
                            static_cast<double>(plan.repeat) * option->time;
        if (soonest && *soonest <= end) continue;
        soonest = end;
        best = option;
    }
    return *best;
}

void Runtime::release(TaskRun& run) {
    const TaskPlan& plan = graph_.plan(run.frame->application, run.task);
    run.plan = &plan;
    __builtin_prefetch(plan.followers.data());
    run.ready = now_;
    run.repeats_left = plan.repeat;
    run.command = 0;
    run.booked = run.placement = &choose(plan);
    run.estimate = static_cast<double>(plan.repeat) * run.placement->time;
    // A thread leaves the other cores of its cluster free.
    if (run.placement->commands.front().kind == DeviceCommand::Kind::serial)
        run.estimate =
            run.estimate / static_cast<double>(scenario_.platform.devices[run.placement->devices.front()].cores);
    run.priority =
        graph_.tasks().scheduler == Scheduler::heft ? (run.frame->serial << turn_bits) + plan.turn : tasks_released_++;
    for (const DeviceId device : run.booked->devices) {
        Queue& own = queue(device);
        if (own.backlog_ == Seconds{}) own.backlog_since_ = now_;
        own.backlog_ += run.estimate;
    }
    begin_iteration(run);
}

void Runtime::begin_iteration(TaskRun& run) {
    if (!run.placement->is_of_host_program()) return queue_command(run);
    if (!run.start) run.start = now_;
    const auto idle = std::find_if(host_runs_.begin(), host_runs_.end(), std::mem_fn(&HostRun::is_idle));
    HostRun& host_run = idle != host_runs_.end() ? *idle : host_runs_.emplace_back(graph_.program(), hooks_);
    host_run.start(run, graph_.tasks().applications[run.frame->application].tasks[run.task].first_launch);
}

void Runtime::sleep(TaskRun& host, Seconds time) {
    host.queued = now_;
    sleepers_.emplace(now() + to_time(time), &host);
    wake_up_.notify(sleepers_.begin()->first - now());
}

void Runtime::wake_hosts() {
    control->count_event();
    now_ = to_seconds(now());
    while (!sleepers_.empty() && sleepers_.begin()->first <= now()) {
        TaskRun& host = *sleepers_.extract(sleepers_.begin()).mapped();
        host_time_ += now_ - host.queued;
        host.host_run->resume(host);
    }
    if (!sleepers_.empty()) wake_up_.notify(sleepers_.begin()->first - now());
    serve_idle_devices();
}

/// A steered split takes over at the next kernel that has not started. What was done to prepare that launch stands.
void Runtime::follow_new_split(TaskRun& run) {
    const Placement& next = *run.plan->options.front();
    const std::vector<std::size_t>& starts = run.placement->launch_starts;
    const auto launch =
        static_cast<std::size_t>(std::upper_bound(starts.begin(), starts.end(), run.command) - starts.begin() - 1);
    if (run.command == 0) {
        run.placement = &next;
        return;
    }
    // Chunks wait at each launch even where shares do not.
    if (starts.size() != next.launch_starts.size()) return;
    if (run.command == starts[launch]) {
        run.command = next.launch_starts[launch];
    } else if (run.placement->commands[run.command].kind == DeviceCommand::Kind::kernel) {
        run.command = next.end_of(launch) - 1;
    } else {
        return;
    }
    run.placement = &next;
}

void Runtime::queue_command(TaskRun& run) {
    if (run.host_run == nullptr && run.plan->follows_split && run.placement != run.plan->options.front())
        follow_new_split(run);
    const DeviceCommand& command = run.placement->commands[run.command];
    run.queued = now_;
    if (command.kind == DeviceCommand::Kind::serial) return serial_threads_->start(run);
    run.open_jobs = command.parts.size();
    if (command.method != SplitMethod::shares) {
        run.open_jobs = run.devices_sitting_out = 0;
        run.groups_left = scenario_.workload.launches[command.launch].range.groups();
        run.chunks.emplace(command.method, run.groups_left, command.parts.size());
    }
    for (const Part& part : command.parts)
        queue(part.device).tickets_.push({run.priority, &run, &part, run.commands_done, run.turn});
}

void Runtime::serve_idle_devices() {
    for (const DeviceId device : scenario_.platform.processors) {
        Queue& own = queue(device);
        while (own.running_ == nullptr && !own.tickets_.empty()) {
            const Ticket ticket = own.tickets_.top();
            own.tickets_.pop();
            if (ticket.commands_done == ticket.run->commands_done && start(own, ticket)) own.waiting_since_.reset();
        }
    }
}

bool Runtime::start(Queue& queue, const Ticket& ticket) {
    TaskRun& run = *ticket.run;
    const DeviceCommand& command = run.placement->commands[run.command];
    Job job = ticket.part->job;
    if (scenario_.workload.launches[command.launch].measured)
        job.full_waves *=
            graph_.tasks().applications[run.frame->application].tasks[run.task].factor_in(run.frame->number);
    queue.groups_ = ticket.part->groups;
    if (command.method != SplitMethod::shares) {
        const GroupRange chunk = run.groups_left > 0 ? next_chunk(queue, run, command) : GroupRange{};
        if (chunk.count == 0) return false;
        job = graph_.program().job(command.launch, queue.device_, chunk);
        queue.groups_ = chunk.count;
        run.groups_left -= chunk.count;
        ++run.open_jobs;
        queue.tickets_.push(ticket);
    }
    if (!run.start && command.kind != DeviceCommand::Kind::enqueue) {
        run.start = now_;
        prefetch_end(run);
    }
    if (command.kind == DeviceCommand::Kind::kernel)
        __builtin_prefetch(&sources_[run.frame->application].groups(run.task, queue.device_));
    queue.part_ = ticket.part;
    queue.running_ = &run;
    queue.started_ = now();
    queue.runner->start(job);
    return true;
}

/// A large graph does not fit the processor's cache, so what the task's end needs is asked for while it runs.
void Runtime::prefetch_end(const TaskRun& run) const {
    for (const std::size_t follower : run.plan->followers) {
        const TaskRun& next = run.frame->runs[follower];
        __builtin_prefetch(&next.waits_for);
        __builtin_prefetch(&next.placement);
        __builtin_prefetch(&next.open_jobs);
        __builtin_prefetch(&next.commands_done);
        if (next.waits_for > 1) continue;
        const TaskPlan& plan = graph_.plan(run.frame->application, follower);
        __builtin_prefetch(&plan.repeat);
        __builtin_prefetch(&plan.balanced);
        for (const Placement* option : plan.options) {
            __builtin_prefetch(option->devices.data());
            __builtin_prefetch(option->commands.data());
        }
    }
}

GroupRange Runtime::next_chunk(const Queue& queue, TaskRun& run, const DeviceCommand& command) {
    if (!splitter_ || !run.plan->follows_split)
        return run.chunks->take(scenario_.platform.devices[queue.device_].cores);
    const Launch& launch = scenario_.workload.launches[command.launch];
    const std::vector<DeviceId>& used = scenario_.devices;
    plugin::WorkRequest request{};
    request.time_s = now_.value();
    request.kernel = launch.kernel.c_str();
    request.device = static_cast<std::size_t>(std::find(used.begin(), used.end(), queue.device_) - used.begin());
    request.groups = launch.range.groups();
    request.groups_left = run.groups_left;
    request.last_groups = queue.last_groups_;
    request.last_duration_s = queue.last_duration_.value();
    request.board = board_;
    const std::uint64_t wanted = splitter_->take(request);
    if (wanted == 0 && ++run.devices_sitting_out == command.parts.size())
        throw RunError{"the splitter gave 0 to every device while work-groups were left; let one take the rest"};
    return {request.groups - run.groups_left, std::min(wanted, run.groups_left)};
}

void Runtime::finish_job(Queue& queue) {
    now_ = to_seconds(now());
    TaskRun& run = *queue.running_;
    account_for(queue, run.placement->commands[run.command]);
    queue.running_ = nullptr;
    if (--run.open_jobs == 0 && run.groups_left == 0) {
        for (const Part& part : run.placement->commands[run.command].parts) {
            Queue& own = *queues_[part.device];
            if (own.waiting_since_) own.work_.waiting += to_seconds(now() - *own.waiting_since_);
            own.waiting_since_.reset();
        }
        finish_command(run);
    } else if (!queue.part_->is_feed) {
        queue.waiting_since_ = now();
    }
    serve_idle_devices();
}

void Runtime::account_for(Queue& queue, const DeviceCommand& command) {
    const Seconds duration = to_seconds(now() - queue.started_);
    if (queue.part_->is_feed) {
        feed_time_ += duration;
        return;
    }
    if (command.kind == DeviceCommand::Kind::kernel) {
        queue.work_.in_kernels += duration;
        queue.last_groups_ = queue.groups_;
        queue.last_duration_ = duration;
    } else if (scenario_.platform.host_cpu() == queue.device_) {
        host_time_ += duration;
    }
    if (command.kind == DeviceCommand::Kind::transfer) queues_[command.data_of]->work_.in_transfers += duration;
    if (command.kind != DeviceCommand::Kind::kernel) return;
    const TaskRun& run = *queue.running_;
    if (run.plan->balanced && queue.part_->is_last) {
        BalancedTimes& times = balanced_times_[*run.plan->balanced];
        times.parts[queue.device_] += now_ - run.queued;
        if (run.open_jobs == 1) times.last_parts[queue.device_] += now_ - run.queued;
    }
    queue.work_.work_groups += queue.groups_;
    layers_.count(queue.part_->launch, queue.device_, queue.groups_, duration);
    sources_[run.frame->application].groups(run.task, queue.device_) += queue.groups_;
    if (spans_ == nullptr) return;
    const Application& application = graph_.tasks().applications[run.frame->application];
    const Task& task = application.tasks[run.task];
    std::string name = scenario_.workload.launches[queue.part_->launch].kernel;
    if (!task.name.empty()) name = application.name + "/" + task.name + (task.launch_count > 1 ? "/" + name : "");
    spans_->add_span(
        {scenario_.platform.devices[queue.device_].name, name, to_seconds(queue.started_), now_, queue.groups_});
}

void Runtime::finish_serial(TaskRun& run) {
    now_ = to_seconds(now());
    host_time_ += now_ - run.queued;
    serial_time_ += now_ - run.queued;
    finish_command(run);
    serve_idle_devices();
}

void Runtime::finish_command(TaskRun& run) {
    ++run.commands_done;
    if (++run.command < (run.host_run != nullptr ? run.end_command : run.placement->commands.size()))
        return queue_command(run);
    run.host_run != nullptr ? run.host_run->resume(run) : finish_iteration(run);
}

void Runtime::finish_iteration(TaskRun& run) {
    run.command = 0;
    if (iterations_) iterations_->count(now_);
    if (run.plan->balanced) {
        ++balanced_times_[*run.plan->balanced].runs;
        balanced_times_[*run.plan->balanced].last_end = now_;
    }
    --run.repeats_left == 0 ? finish_task(run) : begin_iteration(run);
}

void Runtime::finish_task(TaskRun& run) {
    run.end = tasks_end_ = now_;
    for (const DeviceId device : run.booked->devices) {
        Queue& own = queue(device);
        own.backlog_ -= run.estimate;
        if (own.backlog_ < negligible_backlog * run.booked->time) own.backlog_ = {};
        own.backlog_since_ = now_;
    }
    Frame& frame = *run.frame;
    for (const std::size_t follower : run.plan->followers) {
        TaskRun& next = frame.runs[follower];
        next.released_by = &run;
        if (--next.waits_for == 0) release(next);
    }
    if (--frame.open_tasks > 0) return;
    FrameSource& source = sources_[frame.application];
    const bool was_expected = source.next_admission().has_value();
    source.retire(run);
    if (!was_expected) expect_frame(frame.application);
    admit_frames();
    if (source.is_done() && --unfinished_sources_ == 0) stop_if_done();
}

std::set<const Placement*> Runtime::placements_in_use() const {
    std::set<const Placement*> placements;
    for (const FrameSource& source : sources_) {
        for (const Frame& frame : source.frames()) {
            for (const TaskRun& run : frame.runs) placements.insert({run.placement, run.booked});
        }
    }
    for (const HostRun& host_run : host_runs_) host_run.add_placements_in_use(placements);
    return placements;
}

std::map<std::string, ApplicationState> Runtime::application_states() const {
    std::map<std::string, ApplicationState> states;
    if (!scenario_.workload.graph) return states;
    for (const FrameSource& source : sources_) states[source.name()] = source.state(to_seconds(now()));
    return states;
}

void Runtime::add_results(Result& result) const {
    const bool is_finished = result.is_finished();
    result.layers = layers_.results();
    if (scenario_.duration) result.sustained_of = scenario_.sustained_of;
    if (iterations_ && is_finished && scenario_.sustained_of.empty()) result.sustained = iterations_->result();
    for (std::size_t i = 0; scenario_.workload.graph && i < sources_.size(); ++i) {
        const ApplicationResult& added = result.applications.emplace_back(sources_[i].result(is_finished));
        if (added.name == scenario_.sustained_of) result.sustained = added.sustained;
    }
    if (serial_threads_ || programs_) result.cpu_scheduler = scenario_.cpu_scheduler;
    if (serial_threads_) {
        const PerDevice<Seconds> times = serial_threads_->running_times();
        for (const DeviceId id : times.ids())
            result.devices[scenario_.platform.devices[id].name].thread_s = times[id].value();
    }
    if (!programs_) return;
    result.programs = programs_->results(is_finished);
    for (const auto& [name, program] : result.programs) {
        for (const auto& [cluster, running_s] : program.running_s) result.devices[cluster].thread_s += running_s;
        if (name == scenario_.sustained_of && !result.sustained) result.sustained = program.sustained;
    }
    if (!sources_.empty() && unfinished_sources_ == 0 && !scenario_.duration)
        result.launches_end_s = tasks_end_.value();
}

}  // namespace soctwin
