#pragma once

#include "common/child_process.hpp"
#include "hw-bridge/commands/flags.hpp"
#include "hw-bridge/live/live_split.hpp"
#include "hw-bridge/session/run_plan.hpp"

namespace soctwin::bridge {

struct SplitRun {
    /// The whole program's.
    Seconds time;
    int exit_status = 0;
    LiveTotals totals;
};

/// The program of `split` or `classify`, on a board whose clocks are set for as long as this lives.
class SplitProgram {
public:
    /// `plan` is called once the environment has been noted, since it may open OpenCL.
    SplitProgram(const Arguments& flags, const std::function<RunPlan()>& plan);

    const RunPlan& plan() const { return plan_; }
    const std::vector<Target>& targets() const { return targets_; }
    ChildProcess::Setup& setup() { return setup_; }

    /// It takes the shares and the two switches from `settings`. Throws a RunError if the heat guard stops it.
    SplitRun run(LiveSettings settings);
    void restore_clocks() { rig_.settings.restore(); }
    /// Throws a RunError unless the program ended well.
    void check(const SplitRun& run) const;

private:
    ChildProcess::Setup setup_;
    /// As it was before OpenCL started.
    std::map<std::string, std::string> environment_;
    RunPlan plan_;
    Rig rig_;
    std::vector<Target> targets_;
};

/// Those of the scenario's flags that choose a board and its clocks, and the ones named.
std::vector<Option> board_flags(const std::vector<std::string>& more);

}  // namespace soctwin::bridge
