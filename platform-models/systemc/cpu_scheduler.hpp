#pragma once

#include <deque>
#include <queue>

#include "platform-models/description/conditions.hpp"
#include "platform-models/description/cpu_cores.hpp"
#include "platform-models/systemc/cluster_cores.hpp"
#include "platform-models/systemc/scheduled_clock.hpp"

namespace soctwin {

/// The operating system's hold on the CPUs: it keeps the run queues, asks its policy where threads go, and drives the
/// clusters' cores. It wakes once for all that happens in one instant, and has no tick.
class CpuScheduler final : public sc_core::sc_module, public ThreadRunner, public LoadWatcher, public LimitWatcher {
public:
    std::deque<ScheduledClock> clocks;
    Ports<CoreWatcher> watchers;
    Port<RunControl> control;

    SC_HAS_PROCESS(CpuScheduler);
    /// `clusters` is null for the devices that are no CPUs. They and the platform must outlive it.
    CpuScheduler(const sc_core::sc_module_name& name, const Platform& platform, const CpuScheduling& settings,
                 PerDevice<ClusterCores*> clusters);

    ThreadId add_thread(ThreadLabel label, const ThreadAttributes& attributes, ThreadOwner& owner) override;
    void run(ThreadId id, const Burst& burst) override;
    void sleep_until(ThreadId id, const sc_core::sc_time& time) override;
    void end(ThreadId id) override;
    ThreadAccount close_account(ThreadId id) override;

    /// A cluster has something to publish. It does so later in the same instant.
    void load_changed() override;
    /// The same for a clock's cap or ceiling.
    void limits_changed() override;
    void set_board(plugin::Board& board) { policy_->set_board(board); }
    /// Nothing runs from now on.
    void switch_off();

private:
    struct Thread {
        /// Null for a worker of the OpenCL runtime.
        ThreadOwner* owner = nullptr;
        /// Null while it has nothing to do. `left` is the share of it that was not done when it came to its core.
        const Burst* burst = nullptr;
        double left = 1;
        TimeShare::Ticket ticket = {};
        bool has_ended = false;
        ThreadAccount account = {};
    };

    struct Cluster {
        ClusterCores* cores = nullptr;
        ScheduledClock* clock = nullptr;
        /// The first `working` are runnable.
        std::vector<ThreadId> workers = {};
        std::size_t working = 0;
    };

    /// A core goes offline at +1, and comes back at -1.
    struct Hotplug {
        sc_core::sc_time time;
        int step;
        CoreId core;
    };

    using Timer = std::pair<sc_core::sc_time, ThreadId>;

    void update();
    bool has_news() const;
    /// The next review, timer or hot-plug.
    sc_core::sc_time next_planned() const;
    void schedule();
    void follow_limits();
    void resume_threads();
    void plug_cores();
    void follow_kernels();
    void wake_threads();
    void set_alarm();

    Cluster& cluster_of(CoreId core) { return clusters_[cpus_[core].cluster]; }
    /// Each puts the thread's work on the core that the queues have it on, or takes it off.
    void load(ThreadId id);
    void unload(ThreadId id);
    void arrive(ThreadId id, std::optional<CoreId> from);
    void depart(ThreadId id);
    void wake(ThreadId id, CoreId core);
    void sleep(ThreadId id);
    void migrate(const Migration& migration);

    PerCore<LogicalCpu> cpus_;
    MigrationCosts migration_costs_;
    std::unique_ptr<CpuPolicy> policy_;
    RunQueues queues_;
    PerThread<Thread> threads_;
    PerDevice<Cluster> clusters_;
    std::vector<Cluster*> cpu_clusters_;
    /// The latest first. A core is online while its count is 0.
    std::vector<Hotplug> hotplugs_;
    PerCore<int> offline_counts_;

    std::priority_queue<Timer, std::vector<Timer>, std::greater<>> timers_;
    /// Within one instant: the threads whose bursts have ended, those that wait for a core, and those that have ended.
    std::vector<ThreadId> resumed_;
    std::vector<ThreadId> waking_;
    std::vector<ThreadId> ending_;
    bool have_limits_changed_ = true;
    /// When the policy or schedutil next looks at the queues, if nothing else happens.
    sc_core::sc_time next_review_;
    bool is_updating_ = false;
    bool is_off_ = false;
    sc_core::sc_time alarm_due_;
    sc_core::sc_event alarm_;
    sc_core::sc_event changed_;
};

}  // namespace soctwin
