#pragma once

#include <map>
#include <tuple>

#include "sim/runtime/program.hpp"
#include "workloads/description/task_graph.hpp"

namespace soctwin {

struct PlannedJob {
    std::size_t device = 0;
    Job job;
    /// 0 for serial work.
    std::uint64_t groups = 0;
    /// With the device and the bus to itself.
    Seconds time;
};

/// Jobs that run side by side. The next step waits for all of them.
struct Step {
    enum class Kind { enqueue, serial, kernel };

    Kind kind = Kind::kernel;
    std::size_t launch = 0;
    /// Unless this is `shares`, the jobs only name the devices that take chunks, and their likely times.
    SplitMethod method = SplitMethod::shares;
    std::vector<PlannedJob> jobs;
};

/// One way to run a task's launches once.
struct Placement {
    std::vector<Step> steps;
    /// Those that do its work; the host's enqueueing is left out.
    std::vector<std::size_t> devices;
    Seconds time;
};

struct TaskPlan {
    /// The scheduler picks one when the task is ready, unless HEFT has left only one.
    std::vector<const Placement*> options;
    std::vector<std::size_t> followers;
    std::uint64_t repeat = 1;
    /// Its turn within a frame under HEFT.
    std::uint64_t turn = 0;
};

/// A task graph costed for a platform. The program must outlive it.
class GraphPlan {
public:
    /// Throws an InputError on a cycle, or on a device that the platform lacks.
    explicit GraphPlan(const Program& program);
    GraphPlan(const GraphPlan&) = delete;
    GraphPlan& operator=(const GraphPlan&) = delete;

    const Program& program() const { return program_; }
    const TaskGraph& graph() const { return *program_.scenario().workload.graph; }
    const TaskPlan& task(std::size_t application, std::size_t task) const { return tasks_[application][task]; }
    /// No run is shorter.
    Seconds least_time() const { return least_time_; }

private:
    std::vector<const Placement*> options_of(const Task& task, const std::string& path);
    const Placement* placed(const Task& task, const Split& split, const std::vector<std::size_t>& devices);
    void apply_heft(const std::vector<std::vector<std::size_t>>& orders);

    const Program& program_;
    /// Tasks with the same launches and the same split share one.
    std::map<std::tuple<std::size_t, SplitMethod, std::vector<double>, std::vector<std::size_t>>, Placement>
        placements_;
    std::vector<std::vector<TaskPlan>> tasks_;
    Seconds least_time_;
};

/// `devices` are those that a split without shares may use.
Placement place(const Program& program, const Task& task, const Split& split, const std::vector<std::size_t>& devices);

}  // namespace soctwin
