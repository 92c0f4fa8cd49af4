#include "platform-models/systemc/cpu_scheduler.hpp"

#include "platform-models/scheduling/cfs.hpp"

namespace soctwin {
namespace {

PerCore<DeviceId> clusters_of(const PerCore<LogicalCpu>& cpus) {
    PerCore<DeviceId> clusters;
    for (const LogicalCpu& cpu : cpus) clusters.add(cpu.cluster);
    return clusters;
}

}  // namespace

CpuScheduler::CpuScheduler(const sc_core::sc_module_name& name, const Platform& platform, const CpuScheduling& settings,
                           PerDevice<ClusterCores*> clusters)
    : sc_module{name},
      cpus_{logical_cpus(platform)},
      migration_costs_{platform.runtime.migration},
      policy_{settings.make_policy(platform)},
      queues_{clusters_of(cpus_)},
      clusters_(clusters.size()),
      offline_counts_(cpus_.size()) {
    for (const DeviceId id : cpu_clusters(platform)) {
        const ClockId clock = platform.devices[id].clock;
        const auto known =
            std::find_if(clocks.begin(), clocks.end(), [&](const ScheduledClock& each) { return each.id() == clock; });
        Cluster& cluster = clusters_[id];
        cluster = {clusters[id],
                   known != clocks.end() ? &*known : &clocks.emplace_back(platform, clock, settings.tick)};
        cpu_clusters_.push_back(&cluster);
        const ThreadAttributes within_cluster{cores_of(platform, {id})};
        for (std::size_t worker = 0; worker < platform.devices[id].cores; ++worker) {
            cluster.workers.push_back(queues_.add_thread({nullptr, worker}, within_cluster));
            threads_.add({});
        }
    }
    for (const OfflineCores& offline : settings.offline) {
        for (const CoreId core : offline.cores) {
            hotplugs_.push_back({to_time(offline.from), 1, core});
            if (offline.until) hotplugs_.push_back({to_time(*offline.until), -1, core});
        }
    }
    std::sort(hotplugs_.begin(), hotplugs_.end(), [](const Hotplug& a, const Hotplug& b) { return a.time > b.time; });
    // It also runs once at time 0.
    SC_METHOD(update);
    sensitive << alarm_ << changed_;
}

ThreadId CpuScheduler::add_thread(ThreadLabel label, const ThreadAttributes& attributes, ThreadOwner& owner) {
    threads_[threads_.add({&owner})].account.running = PerDevice<Seconds>(clusters_.size());
    return queues_.add_thread(label, attributes);
}

void CpuScheduler::load_changed() {
    if (!is_updating_) changed_.notify(sc_core::SC_ZERO_TIME);
}

void CpuScheduler::limits_changed() {
    have_limits_changed_ = true;
    load_changed();
}

void CpuScheduler::run(ThreadId id, const Burst& burst) {
    threads_[id].burst = &burst;
    threads_[id].left = 1;
    if (queues_.threads()[id].is_runnable && !threads_[id].has_ended) return load(id);
    waking_.push_back(id);
    load_changed();
}

void CpuScheduler::sleep_until(ThreadId id, const sc_core::sc_time& time) {
    timers_.emplace(time, id);
    load_changed();
}

void CpuScheduler::end(ThreadId id) {
    threads_[id].has_ended = true;
    ending_.push_back(id);
    load_changed();
}

void CpuScheduler::switch_off() {
    is_off_ = true;
    for (Cluster* cluster : cpu_clusters_) cluster->cores->settle();
    queues_.advance_to(to_seconds(now()));
    for (const ThreadId id : threads_.ids()) {
        if (!queues_.threads()[id].is_runnable) continue;
        unload(id);
        sleep(id);
    }
    for (Cluster* cluster : cpu_clusters_) {
        cluster->cores->offer();
        cluster->cores->publish();
    }
}

ThreadAccount CpuScheduler::close_account(ThreadId id) {
    queues_.advance_to(to_seconds(now()));
    ThreadAccount account = threads_[id].account;
    if (const RunQueues::Thread& queued = queues_.threads()[id]; queued.is_runnable) {
        account.running[cpus_[*queued.core].cluster] += queues_.running_time(id);
        account.runnable += queues_.time() - queued.since;
    }
    return account;
}

void CpuScheduler::update() {
    if (is_off_) return;
    control->count_event();
    // It comes after whatever else is due now, so that the kernel's queue does not decide their order.
    if (alarm_.triggered() && sc_core::sc_pending_activity_at_current_time())
        return changed_.notify(sc_core::SC_ZERO_TIME);
    is_updating_ = true;
    resumed_.clear();
    for (Cluster* cluster : cpu_clusters_) {
        cluster->cores->settle();
        cluster->cores->find_ended(resumed_);
        if (cluster->cores->has_new_clock()) have_limits_changed_ = true;
    }
    if (has_news()) schedule();
    for (Cluster* cluster : cpu_clusters_) cluster->cores->offer();
    for (Cluster* cluster : cpu_clusters_) cluster->cores->publish();
    is_updating_ = false;
    set_alarm();
}

/// If not, only a pace has changed or a core falls asleep, and the run queues stay as they are.
bool CpuScheduler::has_news() const {
    const auto has_other_workers = [](const Cluster* each) { return each->working != each->cores->wanted_workers(); };
    return !resumed_.empty() || !waking_.empty() || !ending_.empty() || have_limits_changed_ ||
           now() >= next_planned() || std::any_of(cpu_clusters_.begin(), cpu_clusters_.end(), has_other_workers);
}

sc_core::sc_time CpuScheduler::next_planned() const {
    sc_core::sc_time due = next_review_;
    if (!timers_.empty()) due = std::min(due, timers_.top().first);
    if (!hotplugs_.empty()) due = std::min(due, hotplugs_.back().time);
    return due;
}

void CpuScheduler::follow_limits() {
    if (!std::exchange(have_limits_changed_, false)) return;
    for (ScheduledClock& clock : clocks) clock.update_capacities(queues_);
}

void CpuScheduler::schedule() {
    queues_.advance_to(to_seconds(now()));
    follow_limits();
    resume_threads();
    plug_cores();
    follow_kernels();
    wake_threads();
    while (const std::optional<Migration> migration = policy_->next_migration(queues_)) migrate(*migration);
    // A user's policy may have steered a clock.
    follow_limits();
    Seconds review = never;
    for (ScheduledClock& clock : clocks) {
        clock.follow_demand(queues_);
        review = std::min(review, clock.next_review());
    }
    review = std::min(review, policy_->next_review(queues_));
    next_review_ = review < never ? to_time(review) : end_of_time();
    if (next_review_ <= now()) next_review_ = now() + sc_core::sc_time::from_value(1);
}

/// A thread that has more to do in the same instant keeps its core, even if it waited for another in between.
void CpuScheduler::resume_threads() {
    for (const ThreadId id : resumed_) {
        unload(id);
        threads_[id].burst = nullptr;
    }
    for (const ThreadId id : resumed_) threads_[id].owner->resume(id);
    while (!timers_.empty() && timers_.top().first <= now()) {
        const ThreadId id = timers_.top().second;
        timers_.pop();
        threads_[id].owner->resume(id);
    }
    for (const ThreadId id : resumed_) {
        if (threads_[id].burst == nullptr || threads_[id].has_ended) sleep(id);
    }
    for (const ThreadId id : ending_) {
        queues_.end(id);
        threads_[id].has_ended = false;
    }
    if (!ending_.empty()) {
        for (ScheduledClock& clock : clocks) clock.note_change();
    }
    ending_.clear();
}

void CpuScheduler::plug_cores() {
    if (hotplugs_.empty() || hotplugs_.back().time > now()) return;
    for (; !hotplugs_.empty() && hotplugs_.back().time <= now(); hotplugs_.pop_back())
        offline_counts_[hotplugs_.back().core] += hotplugs_.back().step;
    for (const CoreId core : cpus_.ids()) {
        queues_.set_online(core, offline_counts_[core] == 0);
        cluster_of(core).cores->set_online(cpus_[core].index, offline_counts_[core] == 0);
        cluster_of(core).clock->note_change();
    }
    for (const ThreadId id : threads_.ids()) {
        const RunQueues::Thread& thread = queues_.threads()[id];
        if (!thread.is_runnable || offline_counts_[*thread.core] == 0) continue;
        migrate({id, threads_[id].owner != nullptr ? policy_->place(queues_, id) : least_loaded_core(queues_, id)});
    }
}

/// The runtime's workers spread over their cluster, whatever the policy is.
void CpuScheduler::follow_kernels() {
    for (Cluster* cluster : cpu_clusters_) {
        while (cluster->working > cluster->cores->wanted_workers()) {
            const ThreadId id = cluster->workers[--cluster->working];
            unload(id);
            sleep(id);
        }
        while (cluster->working < cluster->cores->wanted_workers()) {
            const ThreadId id = cluster->workers[cluster->working++];
            const std::optional<CoreId> last = queues_.threads()[id].core;
            wake(id, last && queues_.cores()[*last].is_idle() ? *last : least_loaded_core(queues_, id));
        }
    }
}

void CpuScheduler::wake_threads() {
    if (waking_.empty()) return;
    // Those with the fewest cores to choose from go first, so that the others need not move again.
    const auto choices = [&](ThreadId id) { return std::pair{queues_.threads()[id].attributes->cores.size(), id}; };
    std::sort(waking_.begin(), waking_.end(), [&](ThreadId a, ThreadId b) { return choices(a) < choices(b); });
    for (const ThreadId id : waking_) wake(id, policy_->place(queues_, id));
    waking_.clear();
}

void CpuScheduler::set_alarm() {
    sc_core::sc_time due = next_planned();
    for (const Cluster* cluster : cpu_clusters_) due = std::min(due, cluster->cores->next_event());
    // An alarm that rang in vain would cost a whole update.
    if (due == std::exchange(alarm_due_, due) && due > now()) return;
    alarm_.cancel();
    if (due.value() < UINT64_MAX) alarm_.notify(due - now());
}

void CpuScheduler::load(ThreadId id) {
    Thread& thread = threads_[id];
    const RunQueues::Thread& queued = queues_.threads()[id];
    const LogicalCpu& cpu = cpus_[*queued.core];
    TimeShare& work = clusters_[cpu.cluster].cores->change(cpu.index);
    if (thread.owner == nullptr) return work.add_workers(1);
    const CoreWork whole = (*thread.burst)[cpu.cluster];
    thread.ticket = work.add(id, queued.attributes->weight, {whole.cost, thread.left * whole.amount});
}

void CpuScheduler::unload(ThreadId id) {
    Thread& thread = threads_[id];
    const RunQueues::Thread& queued = queues_.threads()[id];
    const LogicalCpu& cpu = cpus_[*queued.core];
    TimeShare& work = clusters_[cpu.cluster].cores->change(cpu.index);
    if (thread.owner == nullptr) return work.add_workers(-1);
    const double left = work.remove(id, queued.attributes->weight, thread.ticket);
    thread.left = left > 0 ? left / (*thread.burst)[cpu.cluster].amount : 0;
}

void CpuScheduler::arrive(ThreadId id, std::optional<CoreId> from) {
    const RunQueues::Thread& queued = queues_.threads()[id];
    const CoreId core = *queued.core;
    Seconds delay;
    if (from && *from != core) {
        ++threads_[id].account.migrations;
        const bool is_near = cpus_[*from].cluster == cpus_[core].cluster;
        delay = is_near ? migration_costs_.within_cluster : migration_costs_.between_clusters;
        cluster_of(*from).clock->note_change();
    }
    cluster_of(core).cores->admit(cpus_[core].index, delay);
    cluster_of(core).clock->note_change();
    load(id);
    for (CoreWatcher* watcher : watchers) watcher->core_changed(core, queued.label, true);
}

void CpuScheduler::depart(ThreadId id) {
    const RunQueues::Thread& queued = queues_.threads()[id];
    cluster_of(*queued.core).clock->note_change();
    for (CoreWatcher* watcher : watchers) watcher->core_changed(*queued.core, queued.label, false);
    if (threads_[id].owner == nullptr) return;
    ThreadAccount& account = threads_[id].account;
    account.running[cpus_[*queued.core].cluster] += queues_.running_time(id);
    account.runnable += queues_.time() - queued.since;
}

void CpuScheduler::wake(ThreadId id, CoreId core) {
    const std::optional<CoreId> last = queues_.threads()[id].core;
    queues_.enqueue(id, core);
    arrive(id, last);
}

void CpuScheduler::sleep(ThreadId id) {
    depart(id);
    queues_.sleep(id);
}

void CpuScheduler::migrate(const Migration& migration) {
    const std::optional<CoreId> from = queues_.threads()[migration.thread].core;
    unload(migration.thread);
    depart(migration.thread);
    queues_.move(migration.thread, migration.to);
    arrive(migration.thread, from);
}

}  // namespace soctwin
