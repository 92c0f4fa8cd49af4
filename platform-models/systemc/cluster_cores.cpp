#include "platform-models/systemc/cluster_cores.hpp"

#include <numeric>

#include "platform-models/power/power_model.hpp"

namespace soctwin {
namespace {

constexpr Watts not_asleep{HUGE_VAL};
constexpr std::ptrdiff_t longest_search = 8;
/// A shorter wake-up is charged as work, which saves an event.
constexpr Seconds notable_wake_up{100e-6};

}  // namespace

ClusterCores::ClusterCores(const sc_core::sc_module_name& name, const Device& device, const Clock& clock,
                           ClockState state)
    : sc_module{name},
      device_{device},
      clock_{clock},
      idle_states_{std::get<Cpu>(device.model).idle_states},
      switch_delay_{to_time(clock.switch_delay)},
      clock_state_{state},
      cores_(device.cores),
      activity_(device.cores),
      sleeping_(device.cores),
      next_event_{end_of_time()} {
    for (const IdleState& each : idle_states_) residencies_.push_back(to_time(each.residency));
}

void ClusterCores::mark_stale() {
    must_publish_ = true;
    scheduler->load_changed();
}

void ClusterCores::set_activity(std::size_t busy_cores, double activity) {
    if (busy_cores == wanted_workers_ && activity == worker_activity_) return;
    has_new_workers_ = has_new_workers_ || busy_cores > wanted_workers_;
    wanted_workers_ = busy_cores;
    worker_activity_ = activity;
    mark_stale();
}

void ClusterCores::set_pace(Hertz /*pace*/) { mark_stale(); }

void ClusterCores::clock_changed(ClockState state) {
    settle();
    if (state.point != clock_state_.point) {
        for (Core& core : cores_) core.resumes = std::max(core.resumes, now() + switch_delay_);
        must_offer_ = has_new_clock_ = true;
    }
    clock_state_ = state;
    references_.clear();
    mark_stale();
}

Usage ClusterCores::usage() const {
    Usage usage;
    usage.load = static_cast<double>(busy_cores_) / static_cast<double>(cores_.size());
    usage.cores = &core_usage_;
    core_usage_.clear();
    for (const Core& core : cores_) {
        core_usage_.push_back({core.is_busy.integral(), core.executing.integral()});
        usage.all_cores += core_usage_.back().busy;
    }
    return usage;
}

void ClusterCores::settle() {
    if (now() == settled_until_) return;
    const sc_core::sc_time from = std::exchange(settled_until_, now());
    if (busy_cores_ == 0) return;
    const Seconds elapsed = to_seconds(now() - from);
    for (Core& core : cores_) {
        if (core.work.has_threads() && core.resumes < now())
            core.work.advance(core.resumes > from ? to_seconds(now() - core.resumes) : elapsed);
    }
    const Seconds per_core = elapsed / static_cast<double>(busy_cores_);
    account_.busy += elapsed;
    account_.contention += losses_.contention * per_core;
    account_.throttling += losses_.throttling * per_core;
    account_.memory += losses_.memory * per_core;
}

TimeAccount ClusterCores::close_account() {
    settle();
    return account_;
}

std::size_t ClusterCores::sleep_depth(const Core& core) const {
    if (!core.idle_since) return residencies_.size();
    const sc_core::sc_time idle = now() - *core.idle_since;
    return static_cast<std::size_t>(std::upper_bound(residencies_.begin(), residencies_.end(), idle) -
                                    residencies_.begin());
}

void ClusterCores::admit(std::size_t core, Seconds delay) {
    Core& own = cores_[core];
    const bool is_idle = own.is_busy.value() == 0;
    if (const std::size_t depth = is_idle ? sleep_depth(own) : 0; depth > 0) {
        const IdleState& state = idle_states_[depth - 1];
        delay += state.wake_up;
        own.waking_power = state.power;
        if (state.wake_up >= notable_wake_up) own.wakes = now() + to_time(state.wake_up);
    }
    own.is_busy.set(1);
    if (delay > Seconds{}) own.resumes = std::max(own.resumes, now()) + to_time(delay);
}

TimeShare& ClusterCores::change(std::size_t core) {
    must_offer_ = must_publish_ = true;
    return cores_[core].work;
}

void ClusterCores::set_online(std::size_t core, bool is_online) {
    cores_[core].is_online = is_online;
    must_publish_ = true;
}

void ClusterCores::find_ended(std::vector<ThreadId>& ended) const {
    if (now() < next_event_) return;
    for (const Core& core : cores_) {
        if (core.resumes <= now()) core.work.find_ended(Seconds{1 / ticks_per_second}, ended);
    }
}

void ClusterCores::offer() {
    if (!std::exchange(must_offer_, false)) return;
    next_parts_.clear();
    double workers = 0;
    double workers_cores = 0;
    std::optional<sc_core::sc_time> workers_resume;
    for (Core& core : cores_) {
        const double weight = core.work.weight();
        if (core.work.workers() > 0) {
            workers += core.work.workers();
            workers_cores += core.work.workers() / weight;
            workers_resume = std::min(workers_resume.value_or(core.resumes), core.resumes);
        }
        for (TimeShare::Group& group : core.work) {
            if (!group.cost->uses_the_bus()) continue;
            // Joining the parts of one cost only saves work, so a long list is not searched.
            const auto searched =
                next_parts_.begin() + std::min(next_parts_.end() - next_parts_.begin(), longest_search);
            auto part = std::find_if(next_parts_.begin(), searched,
                                     [&](const ThreadMix::Part& each) { return each.cost == group.cost; });
            if (part == searched) part = next_parts_.insert(next_parts_.end(), {group.cost});
            part->cores += group.weight / weight;
            group.part = static_cast<std::size_t>(part - next_parts_.begin());
        }
    }
    kernels->set_share(workers > 0 ? workers_cores / workers : 1);
    if (workers_resume && std::exchange(has_new_workers_, false)) kernels->pause_until(*workers_resume);
    const auto is_same = [](const ThreadMix::Part& a, const ThreadMix::Part& b) {
        return a.cost == b.cost && a.cores == b.cores;
    };
    const bool is_new_clock = std::exchange(has_new_clock_, false) && !next_parts_.empty();
    if (!is_new_clock &&
        std::equal(next_parts_.begin(), next_parts_.end(), mix_.parts.begin(), mix_.parts.end(), is_same))
        return;
    mix_.parts.swap(next_parts_);
    bus->offer({nullptr, frequency(), 0, mix_.parts.empty() ? nullptr : &mix_});
}

const ClusterCores::Reference& ClusterCores::reference_for(const GroupCost& cost) {
    const auto known = std::lower_bound(
        references_.begin(), references_.end(), &cost,
        [](const Reference& each, const GroupCost* wanted) { return std::less<>{}(each.cost, wanted); });
    if (known != references_.end() && known->cost == &cost) return *known;
    const auto time_at = [&](std::size_t point) {
        const Hertz clock = clock_.points[point].frequency;
        return cost.uses_the_bus() ? 1 / bus->pace_alone({&cost, clock, 1}) : cost.time(clock, {});
    };
    const Seconds alone = time_at(clock_state_.point);
    const bool is_capped = clock_state_.point != clock_state_.requested;
    return *references_.insert(known, Reference{&cost, alone, is_capped ? time_at(clock_state_.requested) : alone});
}

void ClusterCores::publish_busy(std::size_t index) {
    Core& core = cores_[index];
    const double weight = core.work.weight();
    const Hertz requested = clock_.points[clock_state_.requested].frequency;
    double activity = core.work.workers() / weight * worker_activity_;
    double executing = core.work.workers() / weight;
    for (TimeShare::Group& group : core.work) {
        const GroupCost& cost = *group.cost;
        const Reference& reference = reference_for(cost);
        group.pace = cost.uses_the_bus() ? mix_.parts[group.part].pace : 1 / reference.alone;
        const double share = group.weight / weight;
        activity += share * core_activity(device_.power, cost.issuing(frequency()) * group.pace) * cost.switching;
        executing += share * (cost.unstalled(frequency()) * group.pace);
        losses_.contention += share * std::max(0.0, 1 - reference.alone * group.pace);
        losses_.throttling += share * ((reference.alone - reference.uncapped) * group.pace);
        losses_.memory += share * ((reference.uncapped - cost.unstalled(requested)) * group.pace);
    }
    ++busy_cores_;
    core.idle_since.reset();
    core.executing.set(executing);
    // The wait for the residency has already cost what entering and leaving a state do.
    const bool is_waking = now() < core.wakes;
    activity_[index] = is_waking ? 0 : activity;
    sleeping_[index] = is_waking ? core.waking_power : not_asleep;
    if (is_waking) next_event_ = std::min(next_event_, core.wakes);
    if (!core.work.has_threads()) return;
    // A thread that the bus starves has no end in sight until its pace changes.
    const Seconds left = std::min(core.work.time_to_next_end(), longest_wait);
    next_event_ = std::min(next_event_, std::max(now(), core.resumes) + to_time(left));
}

void ClusterCores::publish_idle(std::size_t index) {
    Core& core = cores_[index];
    if (core.is_busy.value() > 0) core.idle_since = now();
    core.is_busy.set(0);
    core.executing.set(0);
    activity_[index] = 0;
    const std::size_t depth = sleep_depth(core);
    sleeping_[index] = !core.is_online ? Watts{} : depth > 0 ? idle_states_[depth - 1].power : not_asleep;
    if (depth < residencies_.size()) next_event_ = std::min(next_event_, *core.idle_since + residencies_[depth]);
}

void ClusterCores::publish() {
    if (!std::exchange(must_publish_, false) && now() < next_event_) return;
    settle();
    if (std::exchange(reference_capacity_, bus->capacity()) != bus->capacity()) references_.clear();
    next_event_ = end_of_time();
    busy_cores_ = 0;
    losses_ = {};
    for (std::size_t index = 0; index < cores_.size(); ++index) {
        const TimeShare& work = cores_[index].work;
        work.has_threads() || work.workers() > 0 ? publish_busy(index) : publish_idle(index);
    }
    switching_.set(std::accumulate(activity_.begin(), activity_.end(), 0.0));
    power->set_cores(activity_, sleeping_);
}

}  // namespace soctwin
