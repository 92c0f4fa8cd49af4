#include "sim/runtime/command_graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"
#include "workloads/graph/heft.hpp"
#include "workloads/graph/order.hpp"

namespace soctwin {
namespace {

/// The platform's host, or else its first CPU.
std::size_t host_of(const Platform& platform, const Task& task) {
    if (platform.runtime.host) return *platform.runtime.host;
    for (std::size_t device = 0; device < platform.processor_count(); ++device) {
        if (platform.devices[device].kind == DeviceKind::cpu) return device;
    }
    throw InputError{task.place, quote(task.name) + " needs a CPU, and the platform has none"};
}

/// A kind stands for the scenario's first device of that kind, so that one graph runs on many platforms.
std::size_t device_meant_by(const yaml::Value& name, const Scenario& scenario) {
    const Platform& platform = scenario.platform;
    const std::vector<std::string> names = platform.processor_names();
    if (std::count(names.begin(), names.end(), name.text()) == 0) {
        std::vector<std::size_t> candidates = scenario.devices;
        candidates.insert(candidates.end(), platform.runtime.devices.begin(), platform.runtime.devices.end());
        for (const std::size_t device : candidates) {
            if (name_of(platform.devices[device].kind) == name.text()) return device;
        }
    }
    return name.one_of(names, "device");
}

std::vector<std::size_t> read_devices(const yaml::Value& on, const Scenario& scenario, const Task& task) {
    const Platform& platform = scenario.platform;
    std::vector<std::size_t> devices;
    for (const yaml::Value& name : on.one_or_more()) {
        devices.push_back(device_meant_by(name, scenario));
        if (task.kind != Task::Kind::kernels && platform.devices[devices.back()].kind != DeviceKind::cpu) {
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

GraphPlan::GraphPlan(const Program& program) : program_{program} {
    std::vector<std::vector<std::size_t>> orders;
    for (const Application& application : graph().applications) {
        orders.push_back(dependency_order(application));
        std::vector<TaskPlan>& plans = tasks_.emplace_back(application.tasks.size());
        for (std::size_t index = 0; index < plans.size(); ++index) {
            const Task& task = application.tasks[index];
            plans[index].repeat = task.repeat;
            plans[index].options = options_of(task, "applications." + application.name + ".tasks." + task.name);
            for (const std::size_t earlier : task.after) plans[earlier].followers.push_back(index);
        }
        least_time_ = std::max(least_time_, least_time_of(application, plans, orders.back()));
    }
    if (graph().scheduler == Scheduler::heft) apply_heft(orders);
}

std::vector<const Placement*> GraphPlan::options_of(const Task& task, const std::string& path) {
    const Scenario& scenario = program_.scenario();
    const Platform& platform = scenario.platform;
    if (task.split)
        return {placed(task, read_split(yaml::Value{*task.split, path + ".split"}, platform.processor_names()),
                       scenario.devices)};
    std::vector<std::size_t> candidates = scenario.devices;
    if (task.on) {
        candidates = read_devices(yaml::Value{*task.on, path + ".on"}, scenario, task);
    } else if (task.kind != Task::Kind::kernels) {
        candidates = {host_of(platform, task)};
    } else if (!graph().scheduler) {
        return {placed(task, scenario.split, scenario.devices)};
    }
    std::vector<const Placement*> options(candidates.size());
    for (std::size_t i = 0; i < options.size(); ++i) options[i] = placed(task, {}, {candidates[i]});
    return options;
}

const Placement* GraphPlan::placed(const Task& task, const Split& split, const std::vector<std::size_t>& devices) {
    const auto [entry, is_new] = placements_.try_emplace({task.first_launch, split.method, split.shares, devices});
    if (is_new) entry->second = place(program_, task, split, devices);
    return &entry->second;
}

/// One frame of every application is planned together, and all frames follow that plan.
void GraphPlan::apply_heft(const std::vector<std::vector<std::size_t>>& orders) {
    std::vector<heft::Task> listed;
    std::vector<TaskPlan*> plans;
    for (std::size_t application = 0; application < orders.size(); ++application) {
        std::vector<std::size_t> position(orders[application].size());
        for (const std::size_t index : orders[application]) {
            const Task& task = graph().applications[application].tasks[index];
            position[index] = listed.size();
            heft::Task& added = listed.emplace_back();
            for (const std::size_t earlier : task.after) added.after.push_back(position[earlier]);
            for (const Placement* option : plans.emplace_back(&tasks_[application][index])->options) {
                added.options.push_back({option->devices, option->time * static_cast<double>(task.repeat)});
            }
        }
    }
    const std::vector<heft::Slot> slots = heft::schedule(listed, program_.scenario().platform.processor_count());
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
