#include "sim/runtime/placement.hpp"

#include <algorithm>

namespace soctwin {
namespace {

Seconds time_of(const DeviceCommand& command) {
    Seconds longest;
    for (const Part& part : command.parts) longest = std::max(longest, part.time);
    return longest;
}

/// Makes the commands of one launch.
class LaunchLowering {
public:
    LaunchLowering(const Program& program, std::size_t launch)
        : program_{program},
          scenario_{program.scenario()},
          index_{launch},
          launch_{scenario_.workload.launches[launch]} {}

    DeviceCommand serial(Task::Kind kind, const Shares& shares) const {
        const std::vector<DeviceId>& processors = scenario_.platform.processors;
        const DeviceId device =
            *std::find_if(processors.begin(), processors.end(), [&](DeviceId id) { return shares[id] > 0; });
        const Job job = kind == Task::Kind::host ? Program::serial_job(launch_.host_cycles)
                                                 : Job::on_one_core(program_.cost(index_, device), 1);
        return {DeviceCommand::Kind::serial, index_, SplitMethod::shares, {part(device, job, 0)}};
    }

    /// It has no part if the host has nothing to do.
    DeviceCommand enqueue(std::size_t devices) const {
        DeviceCommand command{DeviceCommand::Kind::enqueue, index_, SplitMethod::shares, {}};
        const Job job = program_.host_job(index_, devices);
        if (!job.is_empty()) command.parts.push_back(part(*scenario_.platform.runtime.host, job, 0));
        return command;
    }

    DeviceCommand kernel(const DeviceSplit& split, KernelSplit kernel_split) const {
        if (split.method == SplitMethod::balanced) return by_shares(split.shares);
        if (split.method == SplitMethod::shares)
            return by_shares(kernel_split == KernelSplit::applies ? scenario_.shares_of(launch_, split.shares)
                                                                  : split.shares);
        Hertz together;
        DeviceCommand fastest;
        for (const DeviceId device : scenario_.devices) {
            const DeviceCommand alone = by_shares(all_on(device, scenario_.platform));
            together += 1 / time_of(alone);
            if (fastest.parts.empty() || time_of(alone) < time_of(fastest)) fastest = alone;
        }
        if (!launch_.is_splittable) return fastest;
        DeviceCommand chunked{DeviceCommand::Kind::kernel, index_, split.method, {}};
        for (const DeviceId device : scenario_.devices) chunked.parts.push_back({device, {}, 0, 1 / together});
        return chunked;
    }

private:
    Part part(DeviceId device, const Job& job, std::uint64_t groups) const {
        return {device, job, groups, program_.undisturbed_time(device, job)};
    }

    DeviceCommand by_shares(const Shares& shares) const {
        DeviceCommand command{DeviceCommand::Kind::kernel, index_, SplitMethod::shares, {}};
        const PerDevice<GroupRange> ranges = program_.ranges(index_, shares);
        for (const DeviceId device : ranges.ids()) {
            if (ranges[device].count == 0) continue;
            command.parts.push_back(part(device, program_.job(index_, device, ranges[device], program_.layout(index_)),
                                         ranges[device].count));
        }
        return command;
    }

    const Program& program_;
    const Scenario& scenario_;
    std::size_t index_;
    const Launch& launch_;
};

}  // namespace

Placement place(const Program& program, const Task& task, const DeviceSplit& split, KernelSplit kernel_split) {
    Placement placement;
    for (std::size_t launch = task.first_launch; launch < task.first_launch + task.launch_count; ++launch) {
        const LaunchLowering lowering{program, launch};
        const bool is_serial = task.kind != Task::Kind::kernels;
        DeviceCommand work =
            is_serial ? lowering.serial(task.kind, split.shares) : lowering.kernel(split, kernel_split);
        for (const Part& part : work.parts) {
            if (std::count(placement.devices.begin(), placement.devices.end(), part.device) == 0)
                placement.devices.push_back(part.device);
        }
        if (DeviceCommand enqueue = lowering.enqueue(work.parts.size()); !is_serial && !enqueue.parts.empty())
            placement.commands.push_back(std::move(enqueue));
        placement.commands.push_back(std::move(work));
    }
    for (const DeviceCommand& command : placement.commands) placement.time += time_of(command);
    return placement;
}

}  // namespace soctwin
