#include "sim/runtime/command_graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"
#include "sim/runtime/launch_set.hpp"
#include "workloads/graph/heft.hpp"
#include "workloads/graph/order.hpp"

namespace soctwin {
namespace {

DeviceId host_of(const Platform& platform, const Task& task) {
    if (platform.runtime.host) return *platform.runtime.host;
    if (const auto cpu = platform.first_of(DeviceKind::cpu)) return *cpu;
    throw InputError{task.place, quote(task.name) + " needs a CPU, and the platform has none"};
}

/// A kind stands for the scenario's first device of that kind, so that one graph runs on many platforms.
DeviceId device_meant_by(const yaml::Value& name, const Scenario& scenario) {
    const Platform& platform = scenario.platform;
    const std::vector<std::string> names = platform.processor_names();
    if (std::count(names.begin(), names.end(), name.text()) == 0) {
        std::vector<DeviceId> candidates = scenario.devices;
        candidates.insert(candidates.end(), platform.runtime.devices.begin(), platform.runtime.devices.end());
        for (const DeviceId device : candidates) {
            if (name_of(platform.devices[device].kind()) == name.text()) return device;
        }
    }
    return platform.processors[name.one_of(names, "device")];
}

std::vector<DeviceId> read_devices(const yaml::Value& on, const Scenario& scenario, const Task& task) {
    const Platform& platform = scenario.platform;
    std::vector<DeviceId> devices;
    for (const yaml::Value& name : on.one_or_more()) {
        devices.push_back(device_meant_by(name, scenario));
        if (task.kind != Task::Kind::kernels && platform.devices[devices.back()].kind() != DeviceKind::cpu) {
            name.fail(fmt::format("{} is not a CPU, and serial work and transfers need one", quote(name.text())));
        }
    }
    return devices;
}

/// The last frame's arrival and the longest path through it, or that path for each batch of frames in turn.
Seconds least_time_of(const Application& application, const std::vector<TaskPlan>& plans,
                      const std::vector<std::size_t>& order) {
    std::vector<Seconds> ends(plans.size());
    for (const std::size_t index : order) {
        const Task& task = application.tasks[index];
        for (const std::size_t earlier : task.after) ends[index] = std::max(ends[index], ends[earlier]);
        Seconds shortest = plans[index].options.front()->time;
        for (const Placement* option : plans[index].options) shortest = std::min(shortest, option->time);
        ends[index] += shortest * static_cast<double>(task.repeat);
    }
    const Seconds path = *std::max_element(ends.begin(), ends.end());
    const auto frames = static_cast<double>(application.frames);
    return application.start + std::max((frames - 1) * application.period.value_or(Seconds{}) + path,
                                        frames / static_cast<double>(application.in_flight) * path);
}

}  // namespace

CommandGraph::CommandGraph(std::shared_ptr<const Program> program, const BalancedShares& balanced)
    : program_{std::move(program)},
      tasks_{task_graph_of(program_->scenario().workload)},
      shares_{program_->scenario().split.shares} {
    std::vector<std::vector<std::size_t>> orders;
    for (const Application& application : tasks_->applications) {
        orders.push_back(dependency_order(application));
        std::vector<TaskPlan>& plans = plans_.emplace_back(application.tasks.size());
        for (std::size_t index = 0; index < plans.size(); ++index) {
            const Task& task = application.tasks[index];
            plan_task(task, "applications." + application.name + ".tasks." + task.name, balanced, plans[index]);
            for (const std::size_t earlier : task.after) plans[earlier].followers.push_back(index);
        }
        least_time_ = std::max(least_time_, least_time_of(application, plans, orders.back()));
    }
    if (tasks_->scheduler == Scheduler::heft) apply_heft(orders);
    // A policy that steers may run faster than any setting of the scenario's.
    if (const Scenario& scenario = program_->scenario(); scenario.has_own_governor || scenario.splitter)
        least_time_ = {};
}

void CommandGraph::plan_task(const Task& task, const std::string& path, const BalancedShares& balanced,
                             TaskPlan& plan) {
    const Scenario& scenario = program_->scenario();
    const Platform& platform = scenario.platform;
    plan.repeat = task.repeat;
    plan.follows_split = tasks_->follows_split(task);
    if (task.split || plan.follows_split) {
        DeviceSplit split =
            task.split ? read_device_split(yaml::Value{*task.split, path + ".split"}, platform) : scenario.split;
        if (is_balanced(task, *tasks_, scenario)) {
            plan.balanced = balanced_count_++;
            split.shares = balanced.at(*plan.balanced);
        }
        if (plan.follows_split && balanced.size() == 1) shares_ = split.shares;
        plan.options = {placed(task, split, plan.follows_split ? KernelSplit::applies : KernelSplit::is_ignored)};
        return;
    }
    std::vector<DeviceId> candidates = scenario.devices;
    if (task.on) {
        candidates = read_devices(yaml::Value{*task.on, path + ".on"}, scenario, task);
    } else if (task.kind != Task::Kind::kernels) {
        candidates = {host_of(platform, task)};
    }
    for (const DeviceId device : candidates)
        plan.options.push_back(placed(task, {SplitMethod::shares, all_on(device, platform)}, KernelSplit::is_ignored));
}

const Placement* CommandGraph::placed(const Task& task, const DeviceSplit& split, KernelSplit kernel_split) {
    const auto [entry, is_new] = placements_.try_emplace({task.first_launch, split.method, split.shares, kernel_split});
    if (is_new) entry->second = place(*program_, task, split, kernel_split);
    return &entry->second;
}

void CommandGraph::set_shares(const Shares& shares, std::set<const Placement*> in_use) {
    const bool has_started = !in_use.empty();
    bool is_followed = false;
    for (std::size_t application = 0; application < plans_.size(); ++application) {
        for (std::size_t task = 0; task < plans_[application].size(); ++task) {
            TaskPlan& plan = plans_[application][task];
            if (plan.follows_split) {
                is_followed = true;
                plan.options = {placed(tasks_->applications[application].tasks[task], {SplitMethod::shares, shares},
                                       KernelSplit::is_ignored)};
            }
            in_use.insert(plan.options.begin(), plan.options.end());
        }
    }
    if (!is_followed)
        throw InputError{"no task follows the scenario's split: a scheduler or their own keys place them all"};
    shares_ = has_started ? Shares{} : shares;
    // A controller may give new shares at every step of a long run.
    for (auto entry = placements_.begin(); entry != placements_.end();)
        entry = in_use.count(&entry->second) > 0 ? std::next(entry) : placements_.erase(entry);
}

/// One frame of every application is planned together, and all frames follow that plan.
void CommandGraph::apply_heft(const std::vector<std::vector<std::size_t>>& orders) {
    std::vector<heft::Task> listed;
    std::vector<TaskPlan*> plans;
    for (std::size_t application = 0; application < orders.size(); ++application) {
        std::vector<std::size_t> position(orders[application].size());
        for (const std::size_t index : orders[application]) {
            const Task& task = tasks_->applications[application].tasks[index];
            position[index] = listed.size();
            heft::Task& added = listed.emplace_back();
            for (const std::size_t earlier : task.after) added.after.push_back(position[earlier]);
            for (const Placement* option : plans.emplace_back(&plans_[application][index])->options) {
                heft::Option& way = added.options.emplace_back();
                way.time = option->time * static_cast<double>(task.repeat);
                for (const DeviceId device : option->devices) way.devices.push_back(device.index());
            }
        }
    }
    const std::vector<heft::Slot> slots = heft::schedule(listed, program_->scenario().platform.devices.size());
    std::vector<std::size_t> by_start(slots.size());
    std::iota(by_start.begin(), by_start.end(), 0);
    std::stable_sort(by_start.begin(), by_start.end(),
                     [&](std::size_t a, std::size_t b) { return slots[a].start < slots[b].start; });
    for (std::size_t turn = 0; turn < by_start.size(); ++turn) {
        TaskPlan& plan = *plans[by_start[turn]];
        plan.options = {plan.options[slots[by_start[turn]].option]};
        plan.turn = turn;
    }
}

}  // namespace soctwin
