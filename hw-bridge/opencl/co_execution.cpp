#include "hw-bridge/opencl/co_execution.hpp"

#include <algorithm>

#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {

void CoExecution::warm_up(std::optional<std::uint64_t> iterations) {
    // A lone work-group of a later launch sees inputs that are not ready, which only tame kernels are trusted with.
    const bool is_tame =
        !program_.workload.host_program && std::all_of(program_.calls.begin(), program_.calls.end(),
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
    for (const std::vector<Footprint>& footprints : footprints_) {
        for (const Footprint& footprint : footprints) {
            if (!is_fresh_ && footprint.is_written()) spoilt.insert(footprint.buffer());
        }
    }
    if (const auto& host_program = program_.workload.host_program; host_program && !is_fresh_) {
        for (const HostCommand& command : host_program->commands) {
            if (command.to) spoilt.insert(command.to->buffer);
        }
    }
    for (const std::size_t buffer : spoilt) workspace_->buffer(buffer).reset();
    is_fresh_ = true;

    const Seconds start = now();
    std::map<std::size_t, std::pair<const Plan*, std::size_t>> first_uses;
    for (std::size_t launch = plans_.size(); launch-- > 0;) {
        for (std::size_t i = 0; i < footprints_[launch].size(); ++i) {
            const std::size_t buffer = footprints_[launch][i].buffer();
            for (const PartUse& use : plans_[launch].uses[i]) workspace_->buffer(buffer).prefetch(use);
            first_uses[buffer] = {&plans_[launch], i};
        }
    }
    // A buffer that has to be saved aside for its first use is saved now, so that the clock does not count it.
    for (const auto& [buffer, use] : first_uses) {
        const Plan& plan = *use.first;
        if (plan.pattern) workspace_->buffer(buffer).begin_parts(plan.uses[use.second], plan.pattern);
    }
    staging_ = now() - start;
}

void CoExecution::run_chunks(std::size_t launch, const Counter& count) {
    Plan& plan = plans_[launch];
    const std::vector<Footprint>& footprints = footprints_[launch];
    for (std::size_t i = 0; i < footprints.size(); ++i)
        workspace_->buffer(footprints[i].buffer()).begin_chunks(plan.uses[i][0]);
    const SplitMethod method = split_.method == SplitMethod::dynamic ? SplitMethod::dynamic : SplitMethod::guided;
    ChunkQueue queue{method, program_.workload.launches[launch].range.groups(), plan.lanes.size()};
    std::mutex queue_mutex;
    workspace_->on_lanes(plan.lanes, [&](std::size_t lane) {
        LaunchPart& part = plan.parts.at(lane);
        const auto take = [&] {
            const std::lock_guard lock{queue_mutex};
            return queue.take(part.wave());
        };
        for (GroupRange chunk = take(); chunk.count > 0; chunk = take()) {
            for (const Footprint& footprint : footprints) {
                SharedBuffer& buffer = workspace_->buffer(footprint.buffer());
                if (buffer.copy_of(lane) != BufferCopies::host)
                    buffer.begin_chunk(footprint.use_by(chunk, buffer.copy_of(lane)));
            }
            part.run(chunk, [&](std::uint64_t groups, Interval interval) { count(lane, groups, interval); });
        }
    });
}

void CoExecution::run_launch(std::size_t launch, const ArgumentValues& values, const SpanListener& listener) {
    is_fresh_ = false;
    staging_.reset();
    Plan& plan = plans_[launch];
    for (const auto& part : plan.parts) part.second.set_values(values);
    const auto count = [&](std::size_t lane, std::uint64_t groups, Interval interval) {
        lane_totals_[lane].work_groups += groups;
        lane_totals_[lane].busy += interval.length();
        const std::string& kernel = program_.workload.launches[launch].kernel;
        if (listener) listener({targets_[target_of_[lane]].name, kernel, interval.start, interval.end, groups});
    };
    if (plan.ranges.empty()) return run_chunks(launch, count);
    for (std::size_t i = 0; i < plan.uses.size(); ++i)
        workspace_->buffer(footprints_[launch][i].buffer()).begin_parts(plan.uses[i], plan.pattern);
    workspace_->on_lanes(plan.lanes, [&](std::size_t lane) {
        plan.parts.at(lane).run(plan.ranges[lane],
                                [&](std::uint64_t groups, Interval interval) { count(lane, groups, interval); });
    });
}

void CoExecution::run_and_compare(const decltype(ReplayHooks::compare)& compare) {
    stage();
    const auto run = [&](std::size_t launch, const ArgumentValues& values) { run_launch(launch, values, {}); };
    workspace_->replay(program_, {run, options_.should_stop, compare});
    if (options_.should_stop()) throw RunError{"the run that verifies the results was stopped"};
}

RunTotals CoExecution::run(std::uint64_t iterations, const SpanListener& listener, std::optional<Seconds> duration) {
    stage();
    RunTotals totals;
    totals.staging = *staging_;
    lane_totals_.assign(lane_totals_.size(), {});
    DataTimes& times = workspace_->times() = {std::vector<MoveTotals>(lane_totals_.size()), {}};

    const ReplayHooks hooks{
        [&](std::size_t launch, const ArgumentValues& values) { run_launch(launch, values, listener); },
        options_.should_stop};
    totals.interval.start = now();
    ThroughputMeter meter{duration.value_or(Seconds{})};
    for (bool is_done = !duration && iterations == 0; !is_done && !options_.should_stop();) {
        workspace_->replay(program_, hooks);
        is_done = ++totals.iterations == iterations;
        if (!duration) continue;
        const Seconds elapsed = now() - totals.interval.start;
        meter.count(elapsed);
        is_done = elapsed >= *duration;
    }
    if (duration) totals.sustained = meter.result();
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
    workspace_->collect_buffers();
    totals.staging += now() - totals.interval.end;
    return totals;
}

}  // namespace soctwin::bridge
