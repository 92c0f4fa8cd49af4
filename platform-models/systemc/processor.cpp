#include "platform-models/systemc/processor.hpp"

#include "platform-models/power/power_model.hpp"

namespace soctwin {

Processor::Processor(const sc_core::sc_module_name& name, const Device& device, const Clock& clock, ClockState state)
    : sc_module{name},
      device_{device},
      clock_{clock},
      switch_delay_{to_time(clock.switch_delay)},
      clock_state_{state},
      time_by_busy_cores_(device.cores + 1) {
    SC_METHOD(wake);
    sensitive << alarm_;
    dont_initialize();
}

void Processor::switch_off() {
    settle();
    is_off_ = true;
    work(Phase::idle, 0, 0);
}

void Processor::start(const Job& job) {
    if (is_off_) return;
    settle();
    job_ = job;
    phase_ = Phase::launching;
    // Even a job with nothing to do ends in an event, never inside this call.
    if (job.latency > Seconds{} || job.is_empty()) {
        schedule(now() + to_time(job.latency));
    } else {
        enter_next_phase();
    }
}

void Processor::wake() {
    alarm_time_ = never_;
    run->count_event();
    if (phase_ == Phase::idle) return;
    if (now() < due_) {
        schedule(due_);
        return;
    }
    settle();
    enter_next_phase();
}

void Processor::enter_next_phase() {
    if (phase_ == Phase::launching && job_.full_waves > 0) {
        work(Phase::full_waves, job_.cores, job_.full_waves);
    } else if (phase_ != Phase::last_wave && job_.last_wave_cores > 0) {
        work(Phase::last_wave, job_.last_wave_cores, job_.last_wave);
    } else {
        work(Phase::idle, 0, 0);
        for (JobListener* listener : listeners) listener->job_finished();
    }
}

void Processor::work(Phase phase, std::size_t cores, double waves) {
    phase_ = phase;
    if ((cores > 0) != (busy_cores_ > 0)) {
        for (LoadWatcher* watcher : watchers) watcher->load_changed();
    }
    busy_cores_ = cores;
    waves_left_ = waves;
    offer_load();
}

void Processor::clock_changed(ClockState state) {
    settle();
    if (state.point != clock_state_.point) switching_until_ = now() + switch_delay_;
    const bool keeps_request = std::exchange(clock_state_, state).requested == state.requested;
    if (is_working()) offer_load(keeps_request);
}

void Processor::set_share(double share) {
    if (share == share_) return;
    settle();
    share_ = share;
    if (is_working()) offer_load();
}

void Processor::pause_until(const sc_core::sc_time& time) {
    if (time <= waking_until_) return;
    settle();
    waking_until_ = time;
    set_pace(pace_);
}

void Processor::offer_load(bool has_only_a_new_cap) {
    if (!is_working()) return bus->offer({});
    const GroupCost& cost = *job_.cost;
    BusLoad load{&cost, clock_.points[clock_state_.point].frequency, share_ * static_cast<double>(busy_cores_)};
    time_executing_ = cost.unstalled(load.clock);
    time_issuing_ = cost.issuing(load.clock);
    bus->offer(load);
    time_alone_ = 1 / bus->offered_pace_alone();
    const BytesPerSecond capacity = bus->capacity();
    if (std::exchange(uncapped_at_, capacity) == capacity && has_only_a_new_cap) return;
    load.clock = clock_.points[clock_state_.requested].frequency;
    time_uncapped_ = clock_state_.point == clock_state_.requested ? time_alone_ : 1 / bus->pace_alone(load);
    time_unstalled_ = cost.unstalled(load.clock);
}

void Processor::set_pace(Hertz pace) {
    settle();
    pace_ = pace;
    if (!is_working()) {
        executing_ = switching_ = 0;
        power->set_activity(0, 0);
        return;
    }
    executing_ = time_executing_ * pace;
    const double activity = core_activity(device_.power, time_issuing_ * pace) * job_.cost->switching;
    switching_ = static_cast<double>(busy_cores_) * activity;
    power->set_activity(busy_cores_, activity);
    // A device that the bus starves has no end in sight until its pace changes.
    const Seconds left = pace > Hertz{} ? waves_left_ / (share_ * pace) : longest_wait;
    schedule(std::max({now(), switching_until_, waking_until_}) + to_time(left));
}

void Processor::schedule(const sc_core::sc_time& due) {
    due_ = due;
    // Letting an earlier alarm wake us in vain is cheaper than cancelling it, which would leave it in the kernel's
    // queue anyway.
    if (alarm_time_ <= due) return;
    alarm_time_ = due;
    alarm_.notify(due - now());
}

void Processor::settle_accounts() {
    const sc_core::sc_time from = settled_until_;
    settled_until_ = now();
    if (phase_ == Phase::idle) return;
    const Seconds elapsed = to_seconds(now() - from);
    account_.busy += elapsed;
    if (phase_ == Phase::launching) {
        account_.launching += elapsed;
        return;
    }
    time_by_busy_cores_[busy_cores_] += elapsed;
    executing_time_ += executing_ * elapsed;
    switching_time_ += switching_ * elapsed;
    const Seconds awake = waking_until_ > from ? to_seconds(now() - std::min(waking_until_, now())) : elapsed;
    const Seconds clocked =
        switching_until_ > from ? std::min(awake, to_seconds(now() - std::min(switching_until_, now()))) : awake;
    const Seconds running = share_ * clocked;
    account_.launching += elapsed - awake;
    account_.sharing += clocked - running;
    const double waves = pace_ * running;
    waves_left_ = std::max(0.0, waves_left_ - waves);
    account_.contention += std::max(Seconds{}, running - waves * time_alone_);
    account_.throttling += (awake - clocked) + waves * (time_alone_ - time_uncapped_);
    account_.memory += waves * (time_uncapped_ - time_unstalled_);
}

Seconds Processor::core_busy(std::size_t core) const {
    Seconds busy = core < busy_cores_ ? unsettled() : Seconds{};
    for (std::size_t cores = core + 1; cores < time_by_busy_cores_.size(); ++cores) busy += time_by_busy_cores_[cores];
    return busy;
}

Usage Processor::usage() const {
    Seconds all_cores = static_cast<double>(busy_cores_) * unsettled();
    for (std::size_t cores = 1; cores < time_by_busy_cores_.size(); ++cores)
        all_cores += static_cast<double>(cores) * time_by_busy_cores_[cores];
    return {core_busy(0), all_cores, executing_time_ + executing_ * unsettled(),
            static_cast<double>(busy_cores_) / static_cast<double>(device_.cores)};
}

TimeAccount Processor::close_account() {
    settle();
    return account_;
}

}  // namespace soctwin
