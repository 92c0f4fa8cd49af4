// How a CoExecution shares out its launches.

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "common/text/strings.hpp"
#include "hw-bridge/opencl/co_execution.hpp"

namespace soctwin::bridge {

CoExecution::CoExecution(const KernelProgram& program, std::vector<Target> targets, Split split, Layout layout,
                         ExecutionOptions options)
    : program_{program},
      targets_{std::move(targets)},
      split_{std::move(split)},
      layout_{layout},
      options_{std::move(options)} {
    if (targets_.size() == 1 && split_.method == SplitMethod::balanced) split_ = {SplitMethod::shares, {1}};
    std::vector<Lane> lanes;
    for (std::size_t target = 0; target < targets_.size(); ++target) {
        bool has_work = split_.method != SplitMethod::shares || split_.shares[target] > 0;
        for (const auto& own : options_.kernel_shares) has_work = has_work || own.second[target] > 0;
        if (!has_work) continue;
        lanes.insert(lanes.end(), targets_[target].lanes.begin(), targets_[target].lanes.end());
        target_of_.resize(lanes.size(), target);
    }
    lane_totals_.resize(lanes.size());
    workspace_ = std::make_unique<Workspace>(program_, lanes, options_.memory);
    for (std::size_t launch = 0; launch < program_.calls.size() && lanes.size() > 1; ++launch) {
        const std::string& atomic = program_.calls[launch].facts.global_atomic;
        if (!atomic.empty())
            confine(launch, fmt::format("it uses {} on global memory, which no two devices share", atomic));
    }
    plan_launches();
    if (split_.method == SplitMethod::balanced) balance();
}

std::vector<double> CoExecution::lane_shares(std::size_t launch) const {
    const auto own = options_.kernel_shares.find(program_.workload.launches[launch].kernel);
    const std::vector<double>& by_target = own != options_.kernel_shares.end() ? own->second : split_.shares;
    std::vector<double> shares;
    for (const std::size_t target : target_of_) {
        const auto lanes = static_cast<double>(targets_[target].lanes.size());
        // Without shares, the best guess at a lane's speed is its size.
        shares.push_back(split_.method == SplitMethod::shares
                             ? by_target[target] / lanes
                             : static_cast<double>(targets_[target].lanes[0].device->compute_units));
    }
    return shares;
}

void CoExecution::confine(std::size_t launch, const std::string& reason) {
    confined_.insert(launch);
    options_.notify(fmt::format("{} cannot be split, so it runs on one device: {}",
                                quote(program_.workload.launches[launch].kernel), reason));
}

void CoExecution::plan_launches() {
    plans_.resize(program_.calls.size());
    for (std::size_t launch = 0; launch < plans_.size(); ++launch) plan(launch);
}

void CoExecution::plan(std::size_t launch) {
    const std::uint64_t groups = program_.workload.launches[launch].range.groups();
    Plan& plan = plans_[launch] = {};
    std::vector<double> shares = lane_shares(launch);
    const bool is_confined = confined_.count(launch) > 0;
    if (is_confined) {
        const auto largest = static_cast<std::size_t>(std::max_element(shares.begin(), shares.end()) - shares.begin());
        shares.assign(shares.size(), 0);
        shares[largest] = 1;
    }
    if (is_confined || split_.method == SplitMethod::shares) plan.ranges = apportion(groups, shares);
    for (std::size_t lane = 0; lane < shares.size(); ++lane) {
        if (plan.ranges.empty() || plan.ranges[lane].count > 0) plan.lanes.push_back(lane);
    }
    const bool is_alone = !plan.ranges.empty() && plan.lanes.size() == 1;

    Deal deal;
    if (layout_ == Layout::interleaved && !is_alone) {
        for (GroupRange& range : plan.ranges) {
            deal.counts.push_back(range.count);
            range.first = 0;
        }
    }
    for (const std::size_t lane : plan.lanes) {
        deal.hand = lane;
        plan.parts.try_emplace(
            lane, LaunchPart::Setup{program_, launch, workspace_->device(lane), workspace_->memory_of(lane), deal,
                                    is_alone, targets_[target_of_[lane]].piece_time(options_.piece_time), options_});
    }

    for (const KernelArgument& argument : program_.calls[launch].arguments) {
        if (argument.kind != KernelParameter::Kind::global) continue;
        (argument.is_written ? plan.written : plan.read).insert(argument.buffer);
    }
    for (const std::size_t buffer : plan.written) plan.read.erase(buffer);
}

void CoExecution::balance() {
    // Until there are shares the lanes take guided chunks, so each target's speed shows in one iteration.
    warm_up();
    std::vector<double> shares(targets_.size());
    stage();
    for (std::size_t launch = 0; launch < plans_.size(); ++launch) {
        lane_totals_.assign(lane_totals_.size(), {});
        run_launch(launch, {});
        if (confined_.count(launch) > 0) continue;
        std::vector<double> speeds(targets_.size());
        Seconds longest;
        for (std::size_t lane = 0; lane < lane_totals_.size(); ++lane) {
            const TargetTotals& totals = lane_totals_[lane];
            if (totals.busy > Seconds{})
                speeds[target_of_[lane]] += static_cast<double>(totals.work_groups) / totals.busy.value();
            longest = std::max(longest, totals.busy);
        }
        const double together = std::accumulate(speeds.begin(), speeds.end(), 0.0);
        for (std::size_t i = 0; i < shares.size() && together > 0; ++i)
            shares[i] += longest.value() * speeds[i] / together;
    }
    if (std::accumulate(shares.begin(), shares.end(), 0.0) == 0) shares[0] = 1;
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share /= sum;
    split_ = {SplitMethod::shares, shares};
    plan_launches();
}

}  // namespace soctwin::bridge
