#pragma once

#include "platform-models/scheduling/time_share.hpp"
#include "platform-models/systemc/held_value.hpp"
#include "platform-models/systemc/interfaces.hpp"

namespace soctwin {

/// The cores of one CPU cluster under a scheduler: each works through its threads or sleeps. The cluster's
/// `Processor` gets the part of them that its workers are given. It has no process, since the scheduler drives it.
class ClusterCores final : public sc_core::sc_module,
                           public PowerInput,
                           public BusClient,
                           public ClockListener,
                           public LoadMeter {
public:
    Port<MemoryBus> bus;
    Port<CorePowerInput> power;
    Port<SharedRunner> kernels;
    /// It is told when the cores have something new to `publish`.
    Port<LoadWatcher> scheduler;

    /// The device and its clock must outlive it.
    ClusterCores(const sc_core::sc_module_name& name, const Device& device, const Clock& clock, ClockState state);

    /// From the processor: how many workers it has, and how much each switches.
    void set_activity(std::size_t busy_cores, double activity) override;
    void set_pace(Hertz pace) override;
    void clock_changed(ClockState state) override;
    Usage usage() const override;

    std::size_t wanted_workers() const { return wanted_workers_; }
    /// Whether its clock has changed since it last told the bus.
    bool has_new_clock() const { return has_new_clock_; }
    /// Brings the work up to now. The functions that change a core need that first.
    void settle();
    /// A core that was asleep wakes for a thread that arrives, and then loses `delay`.
    void admit(std::size_t core, Seconds delay);
    TimeShare& change(std::size_t core);
    void set_online(std::size_t core, bool is_online);
    /// Appends the threads whose bursts are done.
    void find_ended(std::vector<ThreadId>& ended) const;

    /// Tells the bus and the processor of the changes. Every cluster does so before any of them publishes.
    void offer();
    /// Sets the paces and the power.
    void publish();
    /// When a burst ends or a core falls asleep. The largest time if neither does.
    const sc_core::sc_time& next_event() const { return next_event_; }

    Seconds core_busy(std::size_t core) const { return cores_[core].is_busy.integral(); }
    /// The busy time of all cores, each weighted by how much it switched.
    Seconds switching() const { return switching_.integral(); }
    /// `busy` is the time in which any core was, and the losses are those of the threads, as means over the busy cores.
    TimeAccount close_account();

private:
    struct Core {
        TimeShare work;
        bool is_online = true;
        /// Its work stands still until then.
        sc_core::sc_time resumes;
        /// It draws the power of the state that it is leaving until then.
        sc_core::sc_time wakes;
        Watts waking_power;
        /// Absent while it is busy, and before its first work.
        std::optional<sc_core::sc_time> idle_since;
        HeldValue<double> is_busy;
        HeldValue<double> executing;
    };

    /// One cost with a core and the bus to itself, at the present clock and at the requested one.
    struct Reference {
        const GroupCost* cost;
        Seconds alone;
        Seconds uncapped;
    };

    /// Shares of the threads' time.
    struct Losses {
        double contention = 0;
        double throttling = 0;
        double memory = 0;
    };

    Hertz frequency() const { return clock_.points[clock_state_.point].frequency; }
    void mark_stale();
    /// The deepest state that the idle core has been idle long enough for, counted from 1. 0 if there is none.
    std::size_t sleep_depth(const Core& core) const;
    const Reference& reference_for(const GroupCost& cost);
    void publish_busy(std::size_t index);
    void publish_idle(std::size_t index);

    const Device& device_;
    const Clock& clock_;
    const std::vector<IdleState>& idle_states_;
    std::vector<sc_core::sc_time> residencies_;
    sc_core::sc_time switch_delay_;
    ClockState clock_state_;

    std::vector<Core> cores_;
    std::size_t wanted_workers_ = 0;
    double worker_activity_ = 0;
    bool has_new_workers_ = false;
    /// What the bus has, and the next that it may get.
    ThreadMix mix_;
    std::vector<ThreadMix::Part> next_parts_;
    bool has_new_clock_ = false;
    /// Whether the bus, and the paces and the power, have yet to hear of a change.
    bool must_offer_ = false;
    bool must_publish_ = true;
    /// In the order of their costs' addresses. They hold until a clock changes.
    std::vector<Reference> references_;
    BytesPerSecond reference_capacity_;

    /// Per core.
    std::vector<double> activity_;
    std::vector<Watts> sleeping_;
    sc_core::sc_time settled_until_;
    sc_core::sc_time next_event_;
    std::size_t busy_cores_ = 0;
    Losses losses_;
    TimeAccount account_;
    HeldValue<double> switching_;
    mutable std::vector<CoreUsage> core_usage_;
};

}  // namespace soctwin
