#include "platform-models/scheduling/run_queues.hpp"

#include "platform-models/governors/pelt.hpp"

namespace soctwin {
namespace {

/// From this utilization on, Linux takes a core to have had no idle time that a faster one could have shown.
constexpr double saturated = 0.978;

double lag_to_make_up(const RunQueues::Core& core) { return core.utilization < saturated ? core.lag : 0; }

RunQueues::Queue& queue_for(RunQueues::Core& core, const ThreadAttributes* attributes) {
    const auto found = std::find_if(core.queues.begin(), core.queues.end(),
                                    [&](const RunQueues::Queue& queue) { return queue.attributes == attributes; });
    return found != core.queues.end() ? *found : core.queues.emplace_back(RunQueues::Queue{attributes, {}});
}

}  // namespace

RunQueues::RunQueues(const PerCore<DeviceId>& clusters) {
    for (const DeviceId cluster : clusters) cores_.add({cluster});
}

ThreadId RunQueues::add_thread(ThreadLabel label, const ThreadAttributes& attributes) {
    return threads_.add({label, &*attributes_.insert(attributes).first});
}

void RunQueues::set_capacity(CoreId core, const Capacities& capacity) {
    if (capacity.allowed != cores_[core].capacity.allowed) ++version_;
    cores_[core].capacity = capacity;
}

void RunQueues::set_online(CoreId core, bool is_online) {
    cores_[core].is_online = is_online;
    ++version_;
}

void RunQueues::advance_to(Seconds time) {
    const Seconds elapsed = time - std::exchange(time_, time);
    const double half_lives = elapsed / Pelt::half_life;
    if (half_lives == 0) return;
    // Most cores decay alike, and the exponential is slow.
    const double idle_decay = std::exp2(-half_lives);
    double last_step = half_lives;
    double last_decay = idle_decay;
    for (Core& core : cores_) {
        const bool is_busy = core.threads > 0;
        const double step = is_busy ? half_lives * core.capacity.present : half_lives + lag_to_make_up(core);
        if (step != half_lives && step != last_step) last_decay = std::exp2(-(last_step = step));
        const double decay = step == half_lives ? idle_decay : last_decay;
        core.clock += step;
        core.lag = is_busy ? core.lag + half_lives - step : 0;
        core.utilization *= decay;
        core.unit_utilization *= decay;
        if (!is_busy) continue;
        core.utilization += 1 - decay;
        core.unit_utilization += (1 - decay) / core.load;
        core.unit_service += elapsed / core.load;
    }
}

double RunQueues::utilization(ThreadId id) const {
    const Thread& thread = threads_[id];
    if (!thread.core) return 0;
    const Core& core = cores_[*thread.core];
    const double weight = thread.is_runnable ? thread.attributes->weight : 0;
    const double decay = core.clock == thread.core_clock ? 1 : std::exp2(thread.core_clock - core.clock);
    return std::max(0.0,
                    weight * core.unit_utilization + (thread.utilization - weight * thread.unit_utilization) * decay);
}

Seconds RunQueues::running_time(ThreadId id) const {
    const Thread& thread = threads_[id];
    return thread.attributes->weight * (cores_[*thread.core].unit_service - thread.unit_service);
}

void RunQueues::note_signals(Thread& thread, double utilization) {
    const Core& core = cores_[*thread.core];
    thread.utilization = utilization;
    thread.core_clock = core.clock;
    thread.unit_utilization = core.unit_utilization;
    thread.unit_service = core.unit_service;
}

void RunQueues::enqueue(ThreadId id, CoreId to) {
    Thread& thread = threads_[id];
    Core& core = cores_[to];
    double carried = utilization(id);
    if (thread.core) {
        Core& from = cores_[*thread.core];
        from.utilization = std::max(0.0, from.utilization - carried);
    } else if (thread.label.program != nullptr) {
        carried = std::max(0.0, core.capacity.full - core.utilization) / 2;
    }
    Queue& queue = queue_for(core, thread.attributes);
    thread.core = to;
    thread.is_runnable = true;
    thread.since = time_;
    thread.position = queue.threads.size();
    note_signals(thread, carried);
    queue.threads.push_back(id);
    ++core.threads;
    core.load += thread.attributes->weight;
    core.utilization += carried;
    core.estimate += thread.estimate;
    if (queue.threads.size() == 1) update_clamp(core);
    ++version_;
}

void RunQueues::dequeue(ThreadId id) {
    Thread& thread = threads_[id];
    Core& core = cores_[*thread.core];
    note_signals(thread, utilization(id));
    thread.is_runnable = false;
    std::vector<ThreadId>& queued = queue_for(core, thread.attributes).threads;
    threads_[queued.back()].position = thread.position;
    queued[thread.position] = queued.back();
    queued.pop_back();
    // Rounding must leave nothing on an idle core.
    const bool is_last = --core.threads == 0;
    core.load = is_last ? 0 : core.load - thread.attributes->weight;
    core.estimate = is_last ? 0 : core.estimate - thread.estimate;
    if (queued.empty()) update_clamp(core);
    ++version_;
}

void RunQueues::update_clamp(Core& core) {
    core.clamp = {0, core.threads > 0 ? 0 : core.clamp.most};
    for (const Queue& queue : core.queues) {
        if (queue.threads.empty()) continue;
        core.clamp.least = std::max(core.clamp.least, queue.attributes->clamp.least);
        core.clamp.most = std::max(core.clamp.most, queue.attributes->clamp.most);
    }
}

void RunQueues::sleep(ThreadId id) {
    dequeue(id);
    Thread& thread = threads_[id];
    thread.estimate = Pelt::next_estimate(thread.estimate, thread.utilization);
}

void RunQueues::move(ThreadId id, CoreId to) {
    dequeue(id);
    enqueue(id, to);
}

void RunQueues::end(ThreadId id) {
    Thread& thread = threads_[id];
    if (!thread.core) return;
    Core& core = cores_[*thread.core];
    core.utilization = std::max(0.0, core.utilization - utilization(id));
    thread.core.reset();
    thread.estimate = 0;
}

Seconds RunQueues::time_to_rise(const Core& core, double from, double to) {
    return from >= to ? Seconds{} : Pelt::half_life * std::log2((1 - from) / (1 - to)) / core.capacity.present;
}

Seconds RunQueues::time_to_fall(const Core& core, double to) {
    if (core.utilization <= to) return {};
    return Pelt::half_life * std::max(0.0, std::log2(core.utilization / to) - lag_to_make_up(core));
}

}  // namespace soctwin
