#include "sim/runtime/serial_threads.hpp"

#include "platform-models/description/cpu_cores.hpp"

namespace soctwin {

/// A graph's scheduler chooses the cluster. Without one, the thread may use all that the task names.
SerialThreads::Thread& SerialThreads::thread_for(const TaskRun& run) {
    const Placement* chosen = graph_.tasks().scheduler ? run.placement : nullptr;
    const auto [entry, is_new] = threads_.try_emplace({run.plan, chosen});
    Thread& thread = entry->second;
    if (!is_new) return thread;
    const Platform& platform = graph_.program().scenario().platform;
    const Application& application = graph_.tasks().applications[run.frame->application];
    thread.name = application.name + "/" + application.tasks[run.task].name;
    thread.burst = Burst(platform.devices.size());
    std::vector<DeviceId> clusters;
    for (const Placement* option : chosen != nullptr ? std::vector{chosen} : run.plan->options) {
        const Part& part = option->commands.front().parts.front();
        clusters.push_back(part.device);
        thread.burst[part.device] = {part.job.cost, part.job.last_wave};
    }
    thread.id = cpus_.add_thread({&thread.name}, {cores_of(platform, clusters)}, *this);
    runs_of_thread_[thread.id] = &runs_[run.plan];
    return thread;
}

void SerialThreads::start(TaskRun& run) {
    std::deque<TaskRun*>& runs = runs_[run.plan];
    if (runs.empty() || runs.front() != &run) runs.push_back(&run);
    if (runs.front() == &run) begin(run);
}

void SerialThreads::begin(TaskRun& run) {
    run.queued = to_seconds(now());
    if (!run.start) run.start = run.queued;
    Thread& thread = thread_for(run);
    const Task& task = graph_.tasks().applications[run.frame->application].tasks[run.task];
    if (!task.by_frame.empty()) {
        for (CoreWork& work : thread.burst) work.amount = task.factor_in(run.frame->number);
    }
    cpus_.run(thread.id, thread.burst);
}

void SerialThreads::resume(ThreadId id) {
    std::deque<TaskRun*>& runs = *runs_of_thread_.at(id);
    TaskRun& run = *runs.front();
    if (run.repeats_left == 1) {
        runs.pop_front();
        if (!runs.empty()) begin(*runs.front());
    }
    ended_(run);
}

PerDevice<Seconds> SerialThreads::running_times() const {
    PerDevice<Seconds> sums(graph_.program().scenario().platform.devices.size());
    for (const auto& thread : threads_) {
        const ThreadAccount account = cpus_.close_account(thread.second.id);
        for (const DeviceId cluster : sums.ids()) sums[cluster] += account.running[cluster];
    }
    return sums;
}

}  // namespace soctwin
