// How a CoExecution shares out its launches.

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "hw-bridge/opencl/co_execution.hpp"
#include "hw-bridge/opencl/split_check.hpp"

namespace soctwin::bridge {

CoExecution::CoExecution(const KernelProgram& program, std::vector<Target> targets, Split split, Layout layout,
                         ExecutionOptions options)
    : program_{program},
      targets_{std::move(targets)},
      split_{std::move(split)},
      layout_{layout},
      options_{std::move(options)} {
    if (targets_.size() == 1 && split_.method == SplitMethod::balanced) split_ = {SplitMethod::shares, {1}};
    const auto [lanes, target_of] = working_lanes(targets_, split_.shares, options_);
    target_of_ = target_of;
    lane_totals_.resize(lanes.size());
    for (std::size_t launch = 0; launch < program_.calls.size(); ++launch) {
        footprints_.push_back(footprints_of(program_, launch));
        const std::string& atomic = program_.calls[launch].facts.global_atomic;
        if (!program_.workload.launches[launch].is_splittable) {
            confined_.insert(launch);
            is_repeatable_ = is_repeatable_ && atomic.empty();
        } else if (!atomic.empty() && lanes.size() > 1) {
            confine(launch, fmt::format("it uses {} on global memory, which no two devices share", atomic));
        }
    }
    if (lanes.size() > 1) check_launches();
    workspace_ = std::make_unique<Workspace>(program_, lanes, options_.memory);
    plan_launches();
    if (split_.method == SplitMethod::balanced) balance();
}

bool CoExecution::is_disjoint(std::size_t launch) const {
    return soctwin::is_disjoint(program_.calls[launch], footprints_[launch]);
}

void CoExecution::check_launches() {
    std::map<std::size_t, std::vector<Sharing>> sharings;
    for (std::size_t launch = 0; launch < program_.calls.size(); ++launch) {
        if (confined_.count(launch) > 0 || is_disjoint(launch) || program_.workload.launches[launch].runs == 0)
            continue;
        // Where the shares are not known beforehand, both far and neighbouring work-groups are parted.
        sharings[launch] = split_.method == SplitMethod::shares
                               ? std::vector<Sharing>{{lane_shares(launch), layout_}}
                               : std::vector<Sharing>{{{1, 1}, Layout::contiguous}, {{1, 1}, Layout::interleaved}};
    }
    if (sharings.empty()) return;
    const std::vector<double> shares = lane_shares(sharings.begin()->first);
    SplitVerdicts verdicts = check_splits(program_, targets_[target_of_[largest_share(shares)]], sharings, options_);
    for (const auto& [launch, fault] : verdicts.faults) confine(launch, fault);
    expected_ = std::move(verdicts.results);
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
    is_repeatable_ = false;
    // A recorded program may launch one kernel in a thousand ways.
    if (!told_.insert(program_.workload.listed_index(launch)).second) return;
    options_.notify(fmt::format("{} cannot be split, so it runs on one device: {}",
                                quote(program_.workload.launches[launch].kernel), reason));
}

void CoExecution::plan_launches() {
    // A merge that was put off belongs to the plan that it came from.
    workspace_->collect_buffers();
    staging_.reset();
    plans_.resize(program_.calls.size());
    for (std::size_t launch = 0; launch < plans_.size(); ++launch) plan(launch);
}

void CoExecution::plan(std::size_t launch) {
    const std::uint64_t groups = program_.workload.launches[launch].range.groups();
    Plan& plan = plans_[launch] = {};
    std::vector<double> shares = lane_shares(launch);
    const bool is_confined = confined_.count(launch) > 0;
    if (is_confined) {
        const std::size_t largest = largest_share(shares);
        shares.assign(shares.size(), 0);
        shares[largest] = 1;
    }
    if (is_confined || split_.method == SplitMethod::shares) plan.ranges = apportion(groups, shares);
    for (std::size_t lane = 0; lane < shares.size(); ++lane) {
        if (plan.ranges.empty() || plan.ranges[lane].count > 0) plan.lanes.push_back(lane);
    }
    const bool is_alone = !plan.ranges.empty() && plan.lanes.size() == 1;

    Deal deal = deal_out(plan.ranges, is_alone ? Layout::contiguous : layout_);
    for (const std::size_t lane : plan.lanes) {
        deal.hand = lane;
        plan.parts.try_emplace(
            lane, LaunchPart::Setup{program_, launch, workspace_->device(lane), workspace_->memory_of(lane), deal,
                                    is_alone, targets_[target_of_[lane]].piece_time(options_.piece_time), options_});
    }

    const bool has_own_ranges = !plan.ranges.empty() && deal.counts.empty();
    for (const Footprint& footprint : footprints_[launch]) {
        std::vector<PartUse>& uses = plan.uses.emplace_back();
        for (const std::size_t lane : plan.lanes) {
            uses.push_back(footprint.use_by(has_own_ranges ? plan.ranges[lane] : GroupRange{0, groups},
                                            workspace_->buffer(footprint.buffer()).copy_of(lane)));
        }
    }
    if (!plan.ranges.empty() && (is_alone || is_disjoint(launch))) plan.pattern = launch;
}

}  // namespace soctwin::bridge
