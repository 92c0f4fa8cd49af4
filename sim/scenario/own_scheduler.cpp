#include "sim/scenario/own_scheduler.hpp"

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "platform-models/scheduling/capacity.hpp"

namespace soctwin {

CoreId OwnScheduler::place(const RunQueues& queues, ThreadId id) {
    const RunQueues::Thread& thread = queues.threads()[id];
    request_.time_s = queues.time().value();
    request_.program = thread.label.program->c_str();
    request_.thread = thread.label.number;
    request_.core = thread.core ? std::optional{thread.core->index()} : std::nullopt;
    request_.is_running = thread.is_runnable;
    request_.utilization = queues.estimated_utilization(id);
    request_.uclamp_min = thread.attributes->clamp.least;
    request_.uclamp_max = thread.attributes->clamp.most;
    request_.weight = thread.attributes->weight;
    request_.cores.clear();
    for (const CoreId each : queues.cores().ids()) {
        const RunQueues::Core& core = queues.cores()[each];
        const bool is_its_own = each == thread.core;
        request_.cores.push_back({core.is_online && thread.attributes->allows(each),
                                  core.threads - (is_its_own && thread.is_runnable ? 1 : 0),
                                  std::max(core.utilization - (is_its_own ? queues.utilization(id) : 0), 0.0),
                                  core.capacity.allowed});
    }
    const std::size_t chosen = scheduler_->place(request_);
    if (chosen < cores_.size() && request_.cores[chosen].is_allowed) return CoreId{chosen};
    throw RunError{fmt::format(
        "the scheduler put thread {} of {} on {} at {:.6g} s; choose a core whose is_allowed is true", request_.thread,
        quote(request_.program),
        chosen < cores_.size() ? fmt::format("{}, which is offline or not among its 'cpus',", cores_[chosen].name)
                               : fmt::format("core {} of {}", chosen, cores_.size()),
        request_.time_s)};
}

std::optional<Migration> OwnScheduler::next_migration(const RunQueues& queues) {
    constexpr Seconds rounding{1e-9};
    if (queues.time() + rounding >= next_review_) {
        next_review_ = never;
        for (const RunQueues::Core& core : queues.cores()) {
            for (const RunQueues::Queue& queue : core.queues)
                unreviewed_.insert(unreviewed_.end(), queue.threads.begin(), queue.threads.end());
        }
        std::sort(unreviewed_.rbegin(), unreviewed_.rend());
    }
    while (!unreviewed_.empty()) {
        const ThreadId id = unreviewed_.back();
        unreviewed_.pop_back();
        if (queues.threads()[id].label.program == nullptr) continue;
        if (const CoreId to = place(queues, id); to != queues.threads()[id].core) return Migration{id, to};
    }
    return std::nullopt;
}

Seconds OwnScheduler::next_review(const RunQueues& queues) {
    const auto is_busy = [](const RunQueues::Core& core) { return core.threads > 0; };
    const bool has_work = period_ > Seconds{} && std::any_of(queues.cores().begin(), queues.cores().end(), is_busy);
    return next_review_ = has_work ? next_multiple(period_, queues.time()) : never;
}

}  // namespace soctwin
