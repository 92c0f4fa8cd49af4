#include "hw-bridge/opencl/co_execution.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text/strings.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {

void CoExecution::warm_up(std::optional<std::uint64_t> iterations) {
    // A lone work-group of a later launch sees inputs that are not ready, which only tame kernels are trusted with.
    const bool is_tame = std::all_of(program_.calls.begin(), program_.calls.end(),
                                     [](const KernelCall& call) { return call.is_disjoint; });
    if (iterations || !is_tame) {
        if (iterations != 0U) run(iterations.value_or(1));
        return;
    }
    stage();
    staging_.reset();
    is_fresh_ = false;
    for (std::size_t launch = 0; launch < plans_.size(); ++launch) {
        Plan& plan = plans_[launch];
        const GroupRange all{0, program_.workload.launches[launch].range.groups()};
        for (const std::size_t lane : plan.lanes) {
            workspace_->on_lanes(
                {lane}, [&](std::size_t) { plan.parts.at(lane).prime(plan.ranges.empty() ? all : plan.ranges[lane]); });
        }
    }
}

void CoExecution::stage() {
    if (staging_) return;
    std::set<std::size_t> spoilt;
    for (const Plan& plan : plans_) {
        if (!is_fresh_) spoilt.insert(plan.written.begin(), plan.written.end());
    }
    for (const std::size_t buffer : spoilt) workspace_->buffer(buffer).reset();
    is_fresh_ = true;
    const Seconds start = now();
    for (const Plan& plan : plans_) {
        for (const auto* buffers : {&plan.read, &plan.written}) {
            for (const std::size_t buffer : *buffers) workspace_->buffer(buffer).share_with(plan.lanes);
        }
    }
    // A buffer whose first use is a write is copied aside now, so that the clock does not count it.
    std::set<std::size_t> seen;
    for (std::size_t launch = 0; launch < plans_.size(); ++launch) {
        const Plan& plan = plans_[launch];
        for (const std::size_t buffer : plan.written) {
            if (seen.insert(buffer).second && pattern_of(launch))
                workspace_->buffer(buffer).lend_to(plan.lanes, launch);
        }
        seen.insert(plan.read.begin(), plan.read.end());
    }
    staging_ = now() - start;
}

std::optional<std::size_t> CoExecution::pattern_of(std::size_t launch) const {
    return program_.calls[launch].is_disjoint && !plans_[launch].ranges.empty() ? std::optional{launch} : std::nullopt;
}

void CoExecution::execute(std::size_t launch, const SpanListener& listener) {
    Plan& plan = plans_[launch];
    const Launch& described = program_.workload.launches[launch];
    for (const std::size_t buffer : plan.read) workspace_->buffer(buffer).share_with(plan.lanes);
    for (const std::size_t buffer : plan.written) workspace_->buffer(buffer).lend_to(plan.lanes, pattern_of(launch));

    const SplitMethod method = split_.method == SplitMethod::dynamic ? SplitMethod::dynamic : SplitMethod::guided;
    ChunkQueue queue{method, described.range.groups(), plan.lanes.size()};
    std::mutex queue_mutex;
    workspace_->on_lanes(plan.lanes, [&](std::size_t lane) {
        LaunchPart& part = plan.parts.at(lane);
        const auto count = [&](std::uint64_t groups, Interval interval) {
            lane_totals_[lane].work_groups += groups;
            lane_totals_[lane].busy += interval.length();
            if (listener)
                listener({targets_[target_of_[lane]].name, described.kernel, interval.start, interval.end, groups});
        };
        if (!plan.ranges.empty()) return part.run(plan.ranges[lane], count);
        const auto take = [&] {
            const std::lock_guard lock{queue_mutex};
            return queue.take(part.wave());
        };
        for (GroupRange chunk = take(); chunk.count > 0; chunk = take()) part.run(chunk, count);
    });
}

void CoExecution::run_launch(std::size_t launch, const SpanListener& listener) {
    is_fresh_ = false;
    staging_.reset();
    if (program_.calls[launch].is_disjoint || plans_[launch].lanes.size() == 1) return execute(launch, listener);
    const std::vector<TargetTotals> totals_before = lane_totals_;
    execute(launch, listener);
    std::string clash;
    for (const std::size_t buffer : plans_[launch].written) {
        if (const auto element = workspace_->buffer(buffer).settle()) {
            clash = fmt::format("two devices wrote element {} of {}", *element, quote(program_.buffers[buffer].name));
        }
    }
    if (clash.empty()) return;
    for (const std::size_t buffer : plans_[launch].written) workspace_->buffer(buffer).undo();
    lane_totals_ = totals_before;
    confine(launch, clash);
    plan(launch);
    execute(launch, listener);
}

RunTotals CoExecution::run(std::uint64_t iterations, const SpanListener& listener) {
    stage();
    RunTotals totals;
    totals.staging = *staging_;
    lane_totals_.assign(lane_totals_.size(), {});
    DataTimes& times = workspace_->times() = {std::vector<Seconds>(lane_totals_.size()), {}};

    totals.interval.start = now();
    for (std::uint64_t i = 0; i < iterations * plans_.size() && !options_.should_stop(); ++i) {
        run_launch(static_cast<std::size_t>(i % plans_.size()), listener);
    }
    totals.interval.end = now();
    totals.was_stopped = options_.should_stop();

    totals.merge = times.merge;
    totals.targets.resize(targets_.size());
    for (std::size_t lane = 0; lane < lane_totals_.size(); ++lane) {
        TargetTotals& target = totals.targets[target_of_[lane]];
        target.work_groups += lane_totals_[lane].work_groups;
        target.busy = std::max(target.busy, lane_totals_[lane].busy);
        target.transfer += times.transfer[lane];
    }
    workspace_->settle_buffers();
    totals.staging += now() - totals.interval.end;
    return totals;
}

}  // namespace soctwin::bridge
