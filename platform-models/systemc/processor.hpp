#pragma once

#include "platform-models/systemc/interfaces.hpp"

namespace soctwin {

/// A CPU cluster or a GPU core group. It works through a job at the pace that the bus allows, with
/// one event per phase however many work-groups there are.
class Processor final : public sc_core::sc_module,
                        public JobRunner,
                        public SharedRunner,
                        public BusClient,
                        public ClockListener,
                        public LoadMeter {
public:
    Port<MemoryBus> bus;
    Port<PowerInput> power;
    Ports<JobListener> listeners;
    Ports<LoadWatcher> watchers;
    Port<RunControl> run;

    SC_HAS_PROCESS(Processor);
    /// The device and its clock must outlive it.
    Processor(const sc_core::sc_module_name& name, const Device& device, const Clock& clock, ClockState state);

    void start(const Job& job) override;
    /// It drops its job, and takes no other.
    void switch_off();
    void set_share(double share) override;
    void pause_until(const sc_core::sc_time& time) override;
    void set_pace(Hertz pace) override;
    void clock_changed(ClockState state) override;
    Usage usage() const override;
    bool is_working() const { return phase_ == Phase::full_waves || phase_ == Phase::last_wave; }

    /// Settles the account up to now, so call it only when the run is over.
    TimeAccount close_account();
    Seconds core_busy(std::size_t core) const;
    /// The busy time of all cores, each weighted by how much it switched.
    Seconds switching() const { return switching_time_ + switching_ * unsettled(); }

private:
    enum class Phase { idle, launching, full_waves, last_wave };

    void wake();
    void enter_next_phase();
    void work(Phase phase, std::size_t cores, double waves);
    void offer_load(bool has_only_a_new_cap = false);
    Seconds unsettled() const { return to_seconds(now() - settled_until_); }
    void settle() {
        if (now() != settled_until_) settle_accounts();
    }
    void settle_accounts();
    void schedule(const sc_core::sc_time& due);

    const Device& device_;
    const Clock& clock_;
    sc_core::sc_time switch_delay_;
    ClockState clock_state_;

    Job job_;
    Phase phase_ = Phase::idle;
    bool is_off_ = false;
    std::size_t busy_cores_ = 0;
    /// Of each busy core, what threads leave to it.
    double share_ = 1;
    double waves_left_ = 0;
    Hertz pace_;
    /// How long a work-group would take with the bus to itself: at this clock, and at the requested one.
    Seconds time_alone_;
    Seconds time_uncapped_;
    /// The bus's capacity for which they were found.
    BytesPerSecond uncapped_at_;
    /// The part of `time_uncapped_` that is not spent waiting for memory.
    Seconds time_unstalled_;
    /// The same part at this clock, and the time in which instructions issue.
    Seconds time_executing_;
    Seconds time_issuing_;

    sc_core::sc_time settled_until_;
    sc_core::sc_time switching_until_;
    sc_core::sc_time waking_until_;
    sc_core::sc_time due_;
    const sc_core::sc_time never_ = end_of_time();
    sc_core::sc_time alarm_time_ = never_;
    sc_core::sc_event alarm_{"alarm"};
    TimeAccount account_;
    /// The share of its time in which a busy core executes, and the sum of the cores' activities.
    double executing_ = 0;
    double switching_ = 0;
    /// Until it was last settled: their integrals, and the time for which each number of cores was busy.
    Seconds executing_time_;
    Seconds switching_time_;
    std::vector<Seconds> time_by_busy_cores_;
};

}  // namespace soctwin
