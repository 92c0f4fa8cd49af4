#pragma once

#include "hw-bridge/opencl/verify.hpp"
#include "hw-bridge/session/recording.hpp"
#include "hw-bridge/session/run_plan.hpp"

namespace soctwin::bridge {

struct RunOptions {
    ExecutionOptions execution;
    /// Whole iterations before the timed ones. Without a number, as little as keeps compiling out of the time.
    std::optional<std::uint64_t> warm_up;
};

/// A scenario on the board. Making it sets the clocks, builds the kernels and warms them up.
class MeasuredRun {
public:
    MeasuredRun(Rig& rig, const RunPlan& plan, const RunOptions& options);

    const std::vector<Target>& targets() const { return targets_; }
    CoExecution& execution() { return execution_; }

    /// For the run's capture.
    TraceHeader header() const;
    /// `recording` may be null. Throws a RunError if a split that could not be proved safe changed the results.
    RunTotals run(Recording* recording);
    /// After a run.
    Verification verify();

private:
    void refuse_changed_results();

    const RunPlan& plan_;
    ExecutionOptions options_;
    std::vector<Target> targets_;
    ClockRequests clocks_;
    CoExecution execution_;
    /// Of the last run.
    std::uint64_t iterations_ = 0;
};

}  // namespace soctwin::bridge
