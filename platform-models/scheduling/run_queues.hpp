#pragma once

#include <set>

#include "platform-models/scheduling/thread.hpp"

namespace soctwin {

/// A cluster's clock, in shares of what the platform's fastest core does at its top clock.
struct Capacities {
    /// At its top clock.
    double full = 1;
    /// At the highest clock that the trips and the ceiling allow. What it lacks of `full` is the thermal pressure.
    double allowed = 1;
    double present = 1;
    /// Whether no governor moves the clock.
    bool is_held = false;
};

/// Linux's run queues with their per-entity load tracking (PELT). A core's runnable threads all advance at once, each
/// by its weight, so every signal has a closed form between changes and no step depends on the number of threads.
class RunQueues {
public:
    /// The runnable threads of one core that have the same attributes.
    struct Queue {
        const ThreadAttributes* attributes;
        std::vector<ThreadId> threads;
    };

    struct Core {
        DeviceId cluster;
        Capacities capacity = {};
        bool is_online = true;
        /// Its runnable threads: their count, their weights and their queues, some of which may be empty.
        std::size_t threads = 0;
        double load = 0;
        std::vector<Queue> queues = {};
        /// The highest bounds of its runnable threads. An idle core keeps the upper bound of its last.
        Clamp clamp = {};
        /// Sums over the threads that last ran here, and over the estimates of the runnable ones.
        double utilization = 0;
        double estimate = 0;

        /// PELT's own clock, in half-lives, and how far it is behind. It runs slow while a slow core is busy.
        double clock = 0;
        double lag = 0;
        /// The utilization and the running time of a thread of weight 1 that had always been runnable here.
        double unit_utilization = 0;
        Seconds unit_service = {};

        bool is_idle() const { return is_online && threads == 0; }
        double estimated_utilization() const { return std::min(std::max(utilization, estimate), capacity.full); }
    };

    struct Thread {
        ThreadLabel label;
        const ThreadAttributes* attributes;
        /// Where it runs or last ran. Absent before it starts and after it ends.
        std::optional<CoreId> core = {};
        bool is_runnable = false;
        /// What it needed when it last went to sleep. It rises at once and falls by quarters.
        double estimate = 0;
        /// When it last became runnable or moved, and its place in its queue.
        Seconds since = {};
        std::size_t position = 0;
        /// Its utilization and its core's signals at that time, or when it last went to sleep.
        double utilization = 0;
        double core_clock = 0;
        double unit_utilization = 0;
        Seconds unit_service = {};
    };

    /// The cluster of each core.
    explicit RunQueues(const PerCore<DeviceId>& clusters);

    Seconds time() const { return time_; }
    /// It changes whenever a thread comes or goes, or a core's limits do.
    std::uint64_t version() const { return version_; }
    const PerCore<Core>& cores() const { return cores_; }
    const PerThread<Thread>& threads() const { return threads_; }

    ThreadId add_thread(ThreadLabel label, const ThreadAttributes& attributes);
    void set_capacity(CoreId core, const Capacities& capacity);
    void set_online(CoreId core, bool is_online);
    void advance_to(Seconds time);

    /// Makes a thread runnable on that core. A new one starts with half of the core's spare capacity.
    void enqueue(ThreadId id, CoreId to);
    void sleep(ThreadId id);
    /// For a runnable thread.
    void move(ThreadId id, CoreId to);
    /// A sleeping thread takes its utilization with it. It would start again as a new one.
    void end(ThreadId id);

    double utilization(ThreadId id) const;
    double estimated_utilization(ThreadId id) const { return std::max(utilization(id), threads_[id].estimate); }
    /// Of a runnable thread, since its `since`.
    Seconds running_time(ThreadId id) const;

    /// How long a signal of a busy core, which climbs towards 1, takes to reach `to`.
    static Seconds time_to_rise(const Core& core, double from, double to);
    /// How long an idle core's utilization takes to fall to `to`.
    static Seconds time_to_fall(const Core& core, double to);

private:
    void dequeue(ThreadId id);
    void note_signals(Thread& thread, double utilization);
    static void update_clamp(Core& core);

    PerCore<Core> cores_;
    PerThread<Thread> threads_;
    std::set<ThreadAttributes> attributes_;
    Seconds time_;
    std::uint64_t version_ = 0;
};

}  // namespace soctwin
