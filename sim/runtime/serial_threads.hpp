#pragma once

#include <deque>
#include <functional>

#include "platform-models/systemc/interfaces.hpp"
#include "sim/runtime/frames.hpp"

namespace soctwin {

/// Runs each of a graph's serial tasks as one thread, which takes its frames in turn.
class SerialThreads final : public ThreadOwner {
public:
    /// It is told of each run that has ended.
    using Listener = std::function<void(TaskRun&)>;

    /// The arguments must outlive it.
    SerialThreads(const CommandGraph& graph, ThreadRunner& cpus, Listener ended)
        : graph_{graph}, cpus_{cpus}, ended_{std::move(ended)} {}

    /// Runs the task once, when its thread has finished the earlier frames.
    void start(TaskRun& run);
    void resume(ThreadId id) override;
    /// By cluster. For a run that is done.
    PerDevice<Seconds> running_times() const;

private:
    /// A task on one set of clusters.
    struct Thread {
        std::string name;
        Burst burst;
        ThreadId id;
    };

    Thread& thread_for(const TaskRun& run);
    void begin(TaskRun& run);

    const CommandGraph& graph_;
    ThreadRunner& cpus_;
    Listener ended_;
    /// By task, and by the placement that the graph's scheduler chose, if it has one.
    std::map<std::pair<const TaskPlan*, const Placement*>, Thread> threads_;
    /// By task. The first is running.
    std::map<const TaskPlan*, std::deque<TaskRun*>> runs_;
    std::map<ThreadId, std::deque<TaskRun*>*> runs_of_thread_;
};

}  // namespace soctwin
