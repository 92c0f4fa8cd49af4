#include "platform-models/scheduling/eas.hpp"

namespace soctwin {
namespace {

using Core = RunQueues::Core;

bool is_overutilized(const RunQueues& queues) {
    return std::any_of(queues.cores().begin(), queues.cores().end(), [](const Core& core) {
        return core.is_online && fit_of(core.estimated_utilization(), core.clamp, core.capacity) == Fit::none;
    });
}

}  // namespace

CoreId Eas::place(const RunQueues& queues, ThreadId id) {
    const RunQueues::Thread& thread = queues.threads()[id];
    if (!thread.core || !queues.cores()[*thread.core].is_online || is_overutilized(queues))
        return cfs_.place(queues, id);
    const double utilization = queues.utilization(id);
    outlooks_.values().resize(queues.cores().size());
    for (const CoreId each : queues.cores().ids()) {
        const Core& core = queues.cores()[each];
        const double others = std::max(core.utilization - (each == thread.core ? utilization : 0), core.estimate);
        outlooks_[each] = {core.cluster, core.capacity,
                           core.is_online ? std::clamp(others, 0.0, core.capacity.full) : 0,
                           core.threads > 0 ? std::optional{core.clamp} : std::nullopt, false};
    }
    for (const CoreId each : thread.attributes->cores) outlooks_[each].is_allowed = queues.cores()[each].is_online;
    return model_.most_efficient_core(outlooks_,
                                      {std::max(utilization, thread.estimate), *thread.core, thread.attributes->clamp});
}

std::optional<Migration> Eas::next_migration(const RunQueues& queues) {
    return is_overutilized(queues) ? cfs_.next_migration(queues) : std::nullopt;
}

Seconds Eas::next_review(const RunQueues& queues) {
    if (is_overutilized(queues)) return cfs_.next_review(queues);
    Seconds soonest = never;
    for (const Core& core : queues.cores()) {
        if (core.threads == 0 || fit_of(core.capacity.full, core.clamp, core.capacity) != Fit::none) continue;
        soonest = std::min(soonest,
                           RunQueues::time_to_rise(core, core.utilization, core.capacity.allowed / capacity_headroom));
    }
    return next_multiple(tick_, queues.time(), soonest);
}

}  // namespace soctwin
