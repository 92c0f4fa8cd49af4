#pragma once

#include "platform-models/scheduling/cpu_policy.hpp"

namespace soctwin {

/// What Linux's fair scheduler and its load balancer come to: no core idles while a thread waits for it, a thread
/// that outgrows its core moves to a larger idle one, and busy cores are evened out now and then.
class Cfs final : public CpuPolicy {
public:
    explicit Cfs(Seconds tick) : tick_{tick} {}

    CoreId place(const RunQueues& queues, ThreadId id) override;
    std::optional<Migration> next_migration(const RunQueues& queues) override;
    Seconds next_review(const RunQueues& queues) override;

private:
    std::optional<Migration> balance_busy_cores(const RunQueues& queues);

    Seconds tick_;
    /// When the busy cores are next evened out.
    Seconds next_balance_ = never;
    /// The last balance found them uneven, and no thread light enough to even them out.
    bool has_failed_ = false;
    /// The version of the queues in which a balance last found nothing to do.
    std::optional<std::uint64_t> even_version_;
    /// The search for the least loaded core starts here, so that equal ones take turns.
    std::size_t turn_ = 0;
};

/// The allowed online core on which the thread would get the most. Of equal ones, that with the least utilization.
CoreId least_loaded_core(const RunQueues& queues, ThreadId id);

}  // namespace soctwin
