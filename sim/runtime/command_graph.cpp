#include "sim/runtime/command_graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/description/cpu_cores.hpp"
#include "sim/runtime/launch_set.hpp"
#include "sim/scenario/cpu_scheduling.hpp"
#include "sim/scenario/mapping.hpp"
#include "workloads/graph/heft.hpp"
#include "workloads/graph/order.hpp"

namespace soctwin {
namespace {

DeviceId host_of(const Platform& platform, const Task& task) {
    if (const auto host = platform.host_cpu()) return *host;
    throw InputError{task.place, quote(task.name) + " needs a CPU, and the platform has none"};
}

DeviceId device_meant_by(const yaml::Value& name, const Scenario& scenario) {
    if (const auto device = find_processor(name.text(), scenario)) return *device;
    return scenario.platform.processors[name.one_of(scenario.platform.processor_names(), "device")];
}

std::vector<DeviceId> read_devices(const yaml::Value& on, const Scenario& scenario, const Task& task) {
    const Platform& platform = scenario.platform;
    std::vector<DeviceId> devices;
    for (const yaml::Value& name : on.one_or_more()) {
        devices.push_back(device_meant_by(name, scenario));
        if (task.kind != Task::Kind::kernels && platform.devices[devices.back()].kind() != DeviceKind::cpu) {
            name.fail(fmt::format("{} is not a CPU, and serial work and transfers need one", quote(name.text())));
        }
        if (task.kind == Task::Kind::kernels && scenario.workload.launches[task.first_launch].measured &&
            platform.devices[devices.back()].kind() != DeviceKind::gpu)
            name.fail(fmt::format("{} is not a GPU, and 'gpu_time' needs one", quote(name.text())));
        refuse_useless_shares(all_on(devices.back(), platform), name, scenario, task.first_launch, task.launch_count);
    }
    return devices;
}

Seconds shortest_time(const TaskPlan& plan) {
    Seconds shortest = plan.options.front()->time;
    for (const Placement* option : plan.options) shortest = std::min(shortest, option->time);
    return shortest;
}

Seconds longest_path(const Application& application, const std::vector<TaskPlan>& plans,
                     const std::vector<std::size_t>& order) {
    std::vector<Seconds> ends(plans.size());
    for (const std::size_t index : order) {
        const Task& task = application.tasks[index];
        for (const std::size_t earlier : task.after) ends[index] = std::max(ends[index], ends[earlier]);
        ends[index] += shortest_time(plans[index]) * static_cast<double>(task.repeat);
    }
    return *std::max_element(ends.begin(), ends.end());
}

/// The last frame's arrival and the longest path through it, or that path for each batch of frames in turn.
Seconds least_time_of(const Application& application, Seconds path) {
    const auto frames = static_cast<double>(application.frames);
    return application.start + std::max((frames - 1) * application.period.value_or(Seconds{}) + path,
                                        frames / static_cast<double>(application.in_flight) * path);
}

/// The limits on frames and launches hold for those that a duration would take, too.
void check_duration(const Scenario& scenario, const Application& application, Seconds path) {
    const Seconds between =
        std::max(application.period.value_or(Seconds{}), path / static_cast<double>(application.in_flight));
    const double frames = *scenario.duration / between;
    double launches = 0;
    for (const Task& task : application.tasks)
        launches += frames * static_cast<double>(task.repeat) * task.launches_run;
    const bool has_too_many_frames = scenario.workload.graph && frames > static_cast<double>(most_frames);
    if (!has_too_many_frames && launches <= most_launches_run) return;
    throw InputError{
        fmt::format("duration: in {} the workload could run {:.3g} {}; the limit is {:g}, so shorten the "
                    "duration, or make the work larger",
                    to_text(*scenario.duration), has_too_many_frames ? frames : launches,
                    has_too_many_frames ? "frames" : "launches",
                    has_too_many_frames ? static_cast<double>(most_frames) : most_launches_run)};
}

bool goes_offline(const Scenario& scenario, DeviceId device) {
    const Platform& platform = scenario.platform;
    return scenario.conditions.scheduling && platform.devices[device].kind() == DeviceKind::cpu &&
           !stays_online(scenario, cores_of(platform, {device}));
}

void refuse_offline_clusters(const Scenario& scenario, const Placement& placement) {
    for (const DeviceCommand& command : placement.commands) {
        for (const Part& part : command.parts) {
            if (!goes_offline(scenario, part.device)) continue;
            const bool is_host = command.kind == DeviceCommand::Kind::enqueue || part.is_feed ||
                                 command.kind == DeviceCommand::Kind::transfer;
            throw InputError{fmt::format("offline: it takes every core of {}, which {}; leave one online, or {}",
                                         quote(scenario.platform.devices[part.device].name),
                                         is_host ? "is the host" : "is given work",
                                         is_host ? "set platform.runtime.host" : "place the work elsewhere")};
        }
    }
}

/// What HEFT books. Where a graph has serial tasks, a cluster is as many lanes as it can run threads at once.
class Lanes {
public:
    Lanes(const Platform& platform, bool has_serial_tasks) {
        // More lanes would make the plan slow, and would seldom change it.
        constexpr std::size_t most_lanes = 16;
        for (const Device& device : platform.devices) {
            const bool is_shared = has_serial_tasks && device.kind() == DeviceKind::cpu;
            std::vector<std::size_t>& own = lanes_[lanes_.add({})];
            while (own.size() < (is_shared ? std::min(device.cores, most_lanes) : 1)) own.push_back(count_++);
        }
    }

    std::size_t count() const { return count_; }

    /// A kernel takes all the lanes of its devices, and a serial task any one.
    std::vector<heft::Option> options(const Task& task, const Placement& placement) const {
        const Seconds time = placement.time * static_cast<double>(task.repeat);
        std::vector<std::size_t> all;
        for (const DeviceId device : placement.devices)
            all.insert(all.end(), lanes_[device].begin(), lanes_[device].end());
        if (task.kind == Task::Kind::kernels) return {{all, time}};
        std::vector<heft::Option> each(all.size());
        for (std::size_t i = 0; i < all.size(); ++i) each[i] = {{all[i]}, time};
        return each;
    }

private:
    PerDevice<std::vector<std::size_t>> lanes_;
    std::size_t count_ = 0;
};

}  // namespace

std::optional<DeviceId> find_processor(const std::string& name_or_kind, const Scenario& scenario) {
    const Platform& platform = scenario.platform;
    for (const DeviceId device : platform.processors) {
        if (platform.devices[device].name == name_or_kind) return device;
    }
    for (const auto* candidates : {&scenario.devices, &platform.runtime.devices, &platform.processors}) {
        for (const DeviceId device : *candidates) {
            if (name_of(platform.devices[device].kind()) == name_or_kind) return device;
        }
    }
    return std::nullopt;
}

CommandGraph::CommandGraph(std::shared_ptr<const Program> program, const BalancedShares& balanced)
    : program_{std::move(program)},
      tasks_{task_graph_of(program_->scenario().workload)},
      shares_{program_->scenario().split.shares} {
    const Scenario& scenario = program_->scenario();
    std::vector<std::vector<std::size_t>> orders;
    for (const Application& application : tasks_->applications) {
        orders.push_back(dependency_order(application));
        std::vector<TaskPlan>& plans = plans_.emplace_back(application.tasks.size());
        for (std::size_t index = 0; index < plans.size(); ++index) {
            const Task& task = application.tasks[index];
            plan_task(task, "applications." + application.name + ".tasks." + task.name, balanced, plans[index]);
            for (const std::size_t earlier : task.after) plans[earlier].followers.push_back(index);
        }
        const Seconds path = longest_path(application, plans, orders.back());
        if (scenario.duration) check_duration(scenario, application, path);
        least_time_ = std::max(least_time_, least_time_of(application, path));
    }
    if (tasks_->scheduler == Scheduler::heft) apply_heft(orders);
    // A policy that steers may run faster than any setting of the scenario's.
    if (scenario.has_own_policy || scenario.splitter) least_time_ = {};
    least_time_ = scenario.duration.value_or(std::max(least_time_, program_->threads().least_time()));
}

void CommandGraph::plan_task(const Task& task, const std::string& path, const BalancedShares& balanced,
                             TaskPlan& plan) {
    const Scenario& scenario = program_->scenario();
    const Platform& platform = scenario.platform;
    plan.repeat = scenario.duration && !scenario.workload.graph ? UINT64_MAX : task.repeat;
    plan.follows_split = tasks_->follows_split(task);
    if (task.split || plan.follows_split) {
        DeviceSplit split =
            task.split ? read_device_split(yaml::Value{*task.split, path + ".split"}, platform) : scenario.split;
        if (task.split)
            refuse_useless_shares(split.shares, yaml::Value{*task.split, path + ".split"}, scenario, task.first_launch,
                                  task.launch_count);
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
    const auto is_lost = [&](DeviceId device) { return goes_offline(scenario, device); };
    if (!std::all_of(candidates.begin(), candidates.end(), is_lost))
        candidates.erase(std::remove_if(candidates.begin(), candidates.end(), is_lost), candidates.end());
    for (const DeviceId device : candidates)
        plan.options.push_back(placed(task, {SplitMethod::shares, all_on(device, platform)}, KernelSplit::is_ignored));
}

const Placement* CommandGraph::placed(const Task& task, const DeviceSplit& split, KernelSplit kernel_split) {
    const decltype(placements_)::key_type key{task.first_launch, split.method, split.shares, kernel_split};
    if (const auto known = placements_.find(key); known != placements_.end()) return &known->second;
    Placement placement = place(*program_, task, split, kernel_split);
    refuse_offline_clusters(program_->scenario(), placement);
    return &placements_.emplace(key, std::move(placement)).first->second;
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
    // Parallel to each listed task's options.
    std::vector<std::vector<const Placement*>> placements;
    const Lanes lanes{program_->scenario().platform, tasks_->has_serial_tasks()};
    for (std::size_t application = 0; application < orders.size(); ++application) {
        std::vector<std::size_t> position(orders[application].size());
        for (const std::size_t index : orders[application]) {
            const Task& task = tasks_->applications[application].tasks[index];
            position[index] = listed.size();
            heft::Task& added = listed.emplace_back();
            for (const std::size_t earlier : task.after) added.after.push_back(position[earlier]);
            placements.emplace_back();
            for (const Placement* option : plans.emplace_back(&plans_[application][index])->options) {
                for (heft::Option& way : lanes.options(task, *option)) {
                    added.options.push_back(std::move(way));
                    placements.back().push_back(option);
                }
            }
        }
    }
    const std::vector<heft::Slot> slots = heft::schedule(listed, lanes.count());
    std::vector<std::size_t> by_start(slots.size());
    std::iota(by_start.begin(), by_start.end(), 0);
    std::stable_sort(by_start.begin(), by_start.end(),
                     [&](std::size_t a, std::size_t b) { return slots[a].start < slots[b].start; });
    for (std::size_t turn = 0; turn < by_start.size(); ++turn) {
        TaskPlan& plan = *plans[by_start[turn]];
        plan.options = {placements[by_start[turn]][slots[by_start[turn]].option]};
        plan.turn = turn;
    }
}

}  // namespace soctwin
