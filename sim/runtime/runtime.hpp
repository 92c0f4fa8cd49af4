#pragma once

#include <queue>

#include "common/trace/trace_sink.hpp"
#include "include/soctwin/plugin.hpp"
#include "platform-models/systemc/interfaces.hpp"
#include "sim/runtime/host_run.hpp"
#include "sim/runtime/layer_tally.hpp"
#include "sim/runtime/program_runner.hpp"
#include "sim/runtime/serial_threads.hpp"

namespace soctwin {

/// What the runtime saw of one device.
struct DeviceWork {
    std::uint64_t work_groups = 0;
    Seconds in_kernels;
    /// Done with its part of a launch while another device was not.
    Seconds waiting;
    /// The host's time in moving its data.
    Seconds in_transfers;
};

/// Runs a command graph's frames and the programs beside them. Each processor has a queue of jobs, and runs one at a
/// time to its end. Serial tasks and programs are threads, which the CPUs' scheduler runs.
///
/// Within one instant, frames are admitted in the order of their applications and tasks in the order of their
/// application's list. Then the idle processors take their next jobs, in the order of `Platform::processors`.
class Runtime final : public sc_core::sc_module {
    /// A part of a command, queued for its device.
    struct Ticket {
        std::uint64_t priority = 0;
        TaskRun* run = nullptr;
        const Part* part = nullptr;
        std::uint64_t commands_done = 0;
        std::uint64_t turn = 0;

        bool operator<(const Ticket& other) const {
            return std::tie(priority, turn, part) > std::tie(other.priority, other.turn, other.part);
        }
    };

public:
    /// One processor's queue. Bind `runner` to the processor, and the processor's listeners to this.
    class Queue final : public JobListener {
    public:
        Port<JobRunner> runner;

        Queue(Runtime& runtime, DeviceId device) : runtime_{runtime}, device_{device} {}

        void job_finished() override { runtime_.finish_job(*this); }
        const DeviceWork& work() const { return work_; }

    private:
        friend class Runtime;

        Runtime& runtime_;
        DeviceId device_;
        std::priority_queue<Ticket> tickets_;
        /// Null while the device is idle.
        TaskRun* running_ = nullptr;
        std::uint64_t groups_ = 0;
        const Part* part_ = nullptr;
        sc_core::sc_time started_;
        /// Its last part of a kernel, which a plug-in splitter is told.
        std::uint64_t last_groups_ = 0;
        Seconds last_duration_;
        /// The estimated time of the tasks that were placed here and have not ended, and since when it counts down.
        Seconds backlog_;
        Seconds backlog_since_;
        /// When it ended its part of a command whose other parts go on.
        std::optional<sc_core::sc_time> waiting_since_;
        DeviceWork work_;
    };

    Port<RunControl> control;

    SC_HAS_PROCESS(Runtime);
    /// The graph must outlive it. `cpus` may be null if the workload has no threads, and `spans` may be null.
    Runtime(const sc_core::sc_module_name& name, const CommandGraph& graph, ThreadRunner* cpus, TraceSink* spans);

    Queue& queue(DeviceId processor) const { return *queues_[processor]; }
    const BalancedTimes& balanced_times(std::size_t task) const { return balanced_times_[task]; }
    /// Those that the tasks of the frames in flight may still read.
    std::set<const Placement*> placements_in_use() const;
    Seconds host_time() const { return host_time_; }
    /// The host's work beside kernels, which is not in `host_time`.
    Seconds feed_time() const { return feed_time_; }
    /// The part of `host_time` that was serial tasks.
    Seconds serial_time() const { return serial_time_; }
    /// Fills in the applications, the programs, the threads' times and the sustained rates of a run that is done.
    void add_results(Result& result) const;
    /// Empty unless the workload is a task graph.
    std::map<std::string, ApplicationState> application_states() const;
    /// What a plug-in splitter is shown.
    void set_board(plugin::Board& board) { board_ = &board; }

private:
    /// When an application can admit its next frame.
    using Admission = std::pair<sc_core::sc_time, std::size_t>;

    void frames_arrive();
    void reach_duration();
    void stop_if_done();
    void expect_frame(std::size_t application);
    void admit_frames();
    void release(TaskRun& run);
    const Placement& choose(const TaskPlan& plan) const;
    static void follow_new_split(TaskRun& run);
    void begin_iteration(TaskRun& run);
    void sleep(TaskRun& host, Seconds time);
    void wake_hosts();
    void queue_command(TaskRun& run);
    void serve_idle_devices();
    bool start(Queue& queue, const Ticket& ticket);
    void prefetch_end(const TaskRun& run) const;
    GroupRange next_chunk(const Queue& queue, TaskRun& run, const DeviceCommand& command);
    void finish_job(Queue& queue);
    void account_for(Queue& queue, const DeviceCommand& command);
    void finish_serial(TaskRun& run);
    void finish_command(TaskRun& run);
    void finish_iteration(TaskRun& run);
    void finish_task(TaskRun& run);

    const CommandGraph& graph_;
    const Scenario& scenario_;
    TraceSink* spans_;
    /// If set, it sizes the chunks of the tasks that follow the scenario's split.
    std::unique_ptr<plugin::Splitter> splitter_;
    plugin::Board* board_ = nullptr;

    Seconds now_;
    std::deque<FrameSource> sources_;
    std::size_t unfinished_sources_ = 0;
    /// Soonest first. An application is in it once while it has room and a frame left.
    std::priority_queue<Admission, std::vector<Admission>, std::greater<>> admissions_;
    std::vector<std::size_t> due_sources_;
    /// Null for a memory.
    PerDevice<std::unique_ptr<Queue>> queues_;
    std::uint64_t frames_admitted_ = 0;
    std::uint64_t tasks_released_ = 0;
    sc_core::sc_event arrival_{"arrival"};
    Seconds host_time_;
    Seconds feed_time_;
    Seconds serial_time_;
    /// When the last task ended.
    Seconds tasks_end_;
    HostRun::Hooks hooks_;
    /// One that is idle is used again.
    std::deque<HostRun> host_runs_;
    /// The hosts that sleep, by when they wake.
    std::multimap<sc_core::sc_time, TaskRun*> sleepers_;
    sc_core::sc_event wake_up_{"wake_up"};
    std::optional<SerialThreads> serial_threads_;
    std::optional<ProgramRunner> programs_;
    bool has_programs_left_ = false;
    /// Counts the iterations of a list of launches, in a run with a duration.
    std::optional<ThroughputMeter> iterations_;
    sc_core::sc_event duration_reached_{"duration_reached"};
    std::vector<BalancedTimes> balanced_times_;
    LayerTally layers_{scenario_};
};

}  // namespace soctwin
