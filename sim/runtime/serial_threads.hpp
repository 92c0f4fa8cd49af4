#pragma once

#include <functional>

#include "platform-models/systemc/interfaces.hpp"
#include "sim/runtime/frames.hpp"

namespace soctwin {

/// Runs a graph's serial tasks as threads. A task keeps its thread from frame to frame, and gets more only while
/// several of its frames run at once.
class SerialThreads final : public ThreadOwner {
public:
    /// It is told of each run that has ended.
    using Listener = std::function<void(TaskRun&)>;

    /// The arguments must outlive it.
    SerialThreads(const CommandGraph& graph, ThreadRunner& cpus, Listener ended)
        : graph_{graph}, cpus_{cpus}, ended_{std::move(ended)} {}

    /// Runs the task once.
    void start(TaskRun& run);
    void resume(ThreadId id) override;
    /// By cluster. For a run that is done.
    PerDevice<Seconds> running_times() const;

private:
    /// The threads of one task on one set of clusters.
    struct Pool {
        std::string name;
        ThreadAttributes attributes;
        Burst burst;
        std::vector<ThreadId> idle = {};
        std::size_t threads = 0;
    };

    Pool& pool_for(const TaskRun& run);

    const CommandGraph& graph_;
    ThreadRunner& cpus_;
    Listener ended_;
    /// By task, and by the placement that the graph's scheduler chose, if it has one.
    std::map<std::pair<const TaskPlan*, const Placement*>, Pool> pools_;
    /// Each thread's pool, and its latest run.
    std::map<ThreadId, std::pair<Pool*, TaskRun*>> threads_;
};

}  // namespace soctwin
