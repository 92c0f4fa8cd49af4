#pragma once

#include <map>
#include <memory>
#include <set>

#include "common/throughput_meter.hpp"
#include "hw-bridge/opencl/launch_part.hpp"
#include "hw-bridge/opencl/workspace.hpp"
#include "workloads/coherence/footprint.hpp"

namespace soctwin::bridge {

struct TargetTotals {
    std::uint64_t work_groups = 0;
    /// In kernels. For a cluster of several lanes, the longest lane's.
    Seconds busy;
    MoveTotals transfer;
};

struct RunTotals {
    /// From the first launch to the end of the last, with all that moved between them.
    Interval interval;
    std::vector<TargetTotals> targets;
    MoveTotals merge;
    /// Outside the interval: handing the inputs to the devices, and collecting the results.
    Seconds staging;
    bool was_stopped = false;
    std::uint64_t iterations = 0;
    /// For a run with a duration.
    std::optional<Sustained> sustained;
};

/// A program, ready to run with each launch split over several devices.
class CoExecution {
public:
    /// It first checks the launches that it cannot prove safe to split, and keeps those that fail on one device.
    /// A balanced split then runs some iterations to find its shares.
    CoExecution(const KernelProgram& program, std::vector<Target> targets, Split split, Layout layout,
                ExecutionOptions options);

    /// With the shares that `balanced` came to.
    const Split& split() const { return split_; }
    /// What one device leaves in the buffers. Empty unless a launch that is split had to be checked.
    const std::vector<HostArray>& expected() const { return expected_; }

    /// False if a launch has atomics or a race, which may give other results each time on one device too.
    bool is_repeatable() const { return is_repeatable_; }

    /// Keeps compilation out of the timed run, by whole iterations or else as cheaply as is safe.
    void warm_up(std::optional<std::uint64_t> iterations = std::nullopt);
    /// Puts the initial content in the buffers and on the devices.
    void stage();
    /// Stages first if that is still to do.
    /// With a `duration`, it runs whole iterations until that has passed, however many that takes.
    RunTotals run(std::uint64_t iterations, const SpanListener& listener = {}, std::optional<Seconds> duration = {});

    /// One untimed iteration, from the initial content, in which `compare` is given each `expect`.
    void run_and_compare(const decltype(ReplayHooks::compare)& compare);

    /// After a run.
    const HostArray& content(std::size_t buffer) { return workspace_->buffer(buffer).collect(); }

private:
    /// How one launch is shared out.
    struct Plan {
        std::vector<std::size_t> lanes;
        /// By lane. Empty when lanes take chunks as they go.
        std::vector<GroupRange> ranges;
        std::map<std::size_t, LaunchPart> parts;
        /// By footprint, then by part. With chunks, each lane may get any of the range.
        std::vector<std::vector<PartUse>> uses;
        /// What SharedBuffer::begin_parts may assume.
        std::optional<std::size_t> pattern;
    };

    /// Takes a lane, and how many work-groups it ran, and when.
    using Counter = std::function<void(std::size_t, std::uint64_t, Interval)>;

    void plan_launches();
    void plan(std::size_t launch);
    void confine(std::size_t launch, const std::string& reason);
    void check_launches();
    void balance();
    std::vector<double> measure_shares();
    Seconds time_with(const std::vector<double>& shares, Seconds limit);
    void run_chunks(std::size_t launch, const Counter& count);
    void run_launch(std::size_t launch, const ArgumentValues& values, const SpanListener& listener);
    std::vector<double> lane_shares(std::size_t launch) const;
    /// Whether its source proves, or its file promises, that no work-group touches what another writes.
    bool is_disjoint(std::size_t launch) const;

    const KernelProgram& program_;
    std::vector<Target> targets_;
    Split split_;
    Layout layout_;
    ExecutionOptions options_;
    /// By lane.
    std::vector<std::size_t> target_of_;
    std::vector<TargetTotals> lane_totals_;
    std::unique_ptr<Workspace> workspace_;
    /// By launch.
    std::vector<std::vector<Footprint>> footprints_;
    std::vector<Plan> plans_;
    /// The launches that cannot be split.
    std::set<std::size_t> confined_;
    /// Those of them that the user has been told of, by their index in the workload's list.
    std::set<std::size_t> told_;
    std::vector<HostArray> expected_;
    bool is_repeatable_ = true;
    bool is_fresh_ = true;
    std::optional<Seconds> staging_;
};

}  // namespace soctwin::bridge
