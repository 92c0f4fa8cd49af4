#pragma once

#include "include/soctwin/plugin.hpp"
#include "platform-models/description/cpu_cores.hpp"
#include "platform-models/scheduling/cpu_policy.hpp"

namespace soctwin {

/// A user's scheduler as the CPUs' policy. It shows the run queues to it, and checks its answers.
class OwnScheduler final : public CpuPolicy {
public:
    /// `cores` are those that the scheduler was made with, and must outlive this.
    OwnScheduler(std::unique_ptr<plugin::Scheduler> scheduler, const std::vector<plugin::Core>& cores)
        : scheduler_{std::move(scheduler)}, cores_{cores}, period_{scheduler_->period_s()} {}

    Seconds period() const { return period_; }
    CoreId place(const RunQueues& queues, ThreadId id) override;
    std::optional<Migration> next_migration(const RunQueues& queues) override;
    Seconds next_review(const RunQueues& queues) override;
    void set_board(plugin::Board& board) override { request_.board = &board; }

private:
    std::unique_ptr<plugin::Scheduler> scheduler_;
    const std::vector<plugin::Core>& cores_;
    Seconds period_;
    plugin::ThreadRequest request_{};
    Seconds next_review_ = never;
    /// The threads that the present review has yet to place, the next one last.
    std::vector<ThreadId> unreviewed_;
};

}  // namespace soctwin
