#include "sim/runtime/serial_threads.hpp"

#include "platform-models/description/cpu_cores.hpp"

namespace soctwin {

/// A graph's scheduler chooses the cluster. Without one, the thread may use all that the task names.
SerialThreads::Pool& SerialThreads::pool_for(const TaskRun& run) {
    const Placement* chosen = graph_.tasks().scheduler ? run.placement : nullptr;
    const auto [entry, is_new] = pools_.try_emplace({run.plan, chosen});
    Pool& pool = entry->second;
    if (!is_new) return pool;
    const Platform& platform = graph_.program().scenario().platform;
    const Application& application = graph_.tasks().applications[run.frame->application];
    pool.name = application.name + "/" + application.tasks[run.task].name;
    pool.burst = Burst(platform.devices.size());
    std::vector<DeviceId> clusters;
    for (const Placement* option : chosen != nullptr ? std::vector{chosen} : run.plan->options) {
        const Part& part = option->commands.front().parts.front();
        clusters.push_back(part.device);
        pool.burst[part.device] = {part.job.cost, part.job.last_wave};
    }
    pool.attributes.cores = cores_of(platform, clusters);
    return pool;
}

void SerialThreads::start(TaskRun& run) {
    Pool& pool = pool_for(run);
    if (pool.idle.empty()) pool.idle.push_back(cpus_.add_thread({&pool.name, pool.threads++}, pool.attributes, *this));
    const ThreadId id = pool.idle.back();
    pool.idle.pop_back();
    threads_[id] = {&pool, &run};
    cpus_.run(id, pool.burst);
}

void SerialThreads::resume(ThreadId id) {
    const auto [pool, run] = threads_.at(id);
    pool->idle.push_back(id);
    ended_(*run);
}

PerDevice<Seconds> SerialThreads::running_times() const {
    PerDevice<Seconds> sums(graph_.program().scenario().platform.devices.size());
    for (const auto& thread : threads_) {
        const ThreadAccount account = cpus_.close_account(thread.first);
        for (const DeviceId cluster : sums.ids()) sums[cluster] += account.running[cluster];
    }
    return sums;
}

}  // namespace soctwin
