#pragma once

#include <queue>

#include "sim/runtime/frames.hpp"
#include "sim/runtime/opencl_runtime.hpp"

namespace soctwin {

/// Runs a task graph's frames. Each processor has a queue of jobs, and runs one at a time to its end.
class GraphRuntime final : public sc_core::sc_module, public JobListener {
public:
    /// Every processor, in the platform's order.
    Ports<JobRunner> devices{"devices"};

    SC_HAS_PROCESS(GraphRuntime);
    /// `spans` may be null.
    GraphRuntime(const sc_core::sc_module_name& name, const GraphPlan& plan, EventKernel& kernel, TraceSink* spans);

    void job_finished(std::size_t device) override;

    const std::vector<DeviceWork>& work() const { return work_; }
    Seconds host_time() const { return host_time_; }
    std::vector<ApplicationResult> applications() const;

private:
    struct Ticket {
        std::uint64_t priority = 0;
        TaskRun* run = nullptr;
        const PlannedJob* job = nullptr;
        std::uint64_t steps_done = 0;

        bool operator<(const Ticket& other) const { return priority > other.priority; }
    };

    struct Lane {
        std::priority_queue<Ticket> queue;
        /// Its run is null while the device is idle.
        Ticket current;
        std::uint64_t groups = 0;
        Seconds started;
        /// The estimated time of the tasks that were placed here and have not ended, and since when it counts down.
        Seconds backlog;
        Seconds backlog_since;
        /// When it ended its part of a step whose other parts go on.
        std::optional<Seconds> waiting_since;
    };

    void frames_arrive();
    void admit_frames();
    void release(TaskRun& run);
    const Placement& choose(const TaskPlan& plan, double repeat) const;
    void queue_step(TaskRun& run);
    void serve_idle_devices();
    bool start(std::size_t device, const Ticket& ticket);
    void account_for(std::size_t device, const Step& step);
    void finish_step(TaskRun& run);
    void finish_task(TaskRun& run);

    const GraphPlan& plan_;
    const TaskGraph& graph_;
    const Scenario& scenario_;
    EventKernel& kernel_;
    TraceSink* spans_;

    Seconds now_;
    std::deque<FrameSource> sources_;
    std::vector<Lane> lanes_;
    std::uint64_t frames_admitted_ = 0;
    std::uint64_t tasks_released_ = 0;
    sc_core::sc_event arrival_;
    std::vector<DeviceWork> work_;
    Seconds host_time_;
};

}  // namespace soctwin
