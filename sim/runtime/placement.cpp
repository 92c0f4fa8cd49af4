#include "sim/runtime/placement.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/runtime/layer_planner.hpp"

namespace soctwin {
namespace {

Seconds time_of(const DeviceCommand& command) {
    Seconds longest;
    std::array<Seconds, most_devices> busy{};
    for (const Part& part : command.parts) longest = std::max(longest, busy.at(part.device.index()) += part.time);
    return longest;
}

/// The host's work for all the launches comes first, and then all their kernels as one command.
void drop_waits(Placement& placement) {
    std::vector<DeviceCommand>& commands = placement.commands;
    const auto is_chunked = [](const DeviceCommand& command) { return command.method != SplitMethod::shares; };
    if (std::any_of(commands.begin(), commands.end(), is_chunked)) return;
    const auto kernels = std::stable_partition(commands.begin(), commands.end(), [](const DeviceCommand& command) {
        return command.kind != DeviceCommand::Kind::kernel;
    });
    if (kernels == commands.end()) return;
    std::vector<Part>& parts = kernels->parts;
    for (auto later = kernels + 1; later != commands.end(); ++later)
        parts.insert(parts.end(), later->parts.begin(), later->parts.end());
    std::array<bool, most_devices> has_later{};
    for (auto part = parts.rbegin(); part != parts.rend(); ++part)
        part->is_last = !part->is_feed && !std::exchange(has_later.at(part->device.index()), true);
    commands.erase(kernels + 1, commands.end());
    placement.launch_starts = {0};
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
        const Job job = kind == Task::Kind::host && !launch_.measured
                            ? Program::serial_job(launch_.host_cycles)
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

    /// The host feeds a kernel while its parts run. Chunks leave it no time for that, so it then feeds them first.
    void add_feed(DeviceCommand& kernel, std::vector<DeviceCommand>& earlier) const {
        const Job job = program_.feed_job(index_);
        if (job.is_empty()) return;
        Part feed = part(*scenario_.platform.runtime.host, job, 0);
        feed.is_feed = kernel.method == SplitMethod::shares;
        if (feed.is_feed) return kernel.parts.push_back(feed);
        earlier.push_back({DeviceCommand::Kind::enqueue, index_, SplitMethod::shares, {feed}});
    }

    LaunchDeal deal_of(const DeviceCommand& kernel) const {
        LaunchDeal deal{PerDevice<GroupRange>(scenario_.platform.devices.size()), program_.layout(index_),
                        kernel.method != SplitMethod::shares};
        std::uint64_t first = 0;
        for (const Part& each : kernel.parts) {
            deal.ranges[each.device] = {first, deal.is_chunked ? 1 : each.groups};
            first += each.groups;
        }
        return deal;
    }

    DeviceCommand kernel(const DeviceSplit& split, KernelSplit kernel_split) const {
        if (const auto own = scenario_.kernel_shares.find(launch_.kernel);
            launch_.layer() != nullptr && kernel_split == KernelSplit::applies && own != scenario_.kernel_shares.end())
            return by_shares(own->second);
        if (split.method == SplitMethod::balanced) return by_shares(split.shares);
        if (split.method == SplitMethod::shares)
            return by_shares(kernel_split == KernelSplit::applies ? scenario_.shares_of(launch_, split.shares)
                                                                  : split.shares);
        std::vector<DeviceId> devices;
        std::copy_if(scenario_.devices.begin(), scenario_.devices.end(), std::back_inserter(devices),
                     [&](DeviceId device) { return program_.can_run(index_, device); });
        if (devices.empty()) return by_shares(all_on(program_.fallback(index_), scenario_.platform));
        Hertz together;
        DeviceCommand fastest;
        for (const DeviceId device : devices) {
            const DeviceCommand alone = by_shares(all_on(device, scenario_.platform));
            together += 1 / time_of(alone);
            if (fastest.parts.empty() || time_of(alone) < time_of(fastest)) fastest = alone;
        }
        if (!launch_.is_splittable) return fastest;
        DeviceCommand chunked{DeviceCommand::Kind::kernel, index_, split.method, {}};
        for (const DeviceId device : devices) chunked.parts.push_back({device, {}, 0, 1 / together, false, index_});
        return chunked;
    }

    DeviceCommand by_shares(const Shares& shares) const {
        DeviceCommand command{DeviceCommand::Kind::kernel, index_, SplitMethod::shares, {}};
        const PerDevice<GroupRange> ranges = program_.ranges(index_, shares);
        for (const DeviceId device : ranges.ids()) {
            if (ranges[device].count == 0) continue;
            command.parts.push_back(part(device, program_.job(index_, device, ranges), ranges[device].count));
        }
        return command;
    }

private:
    Part part(DeviceId device, const Job& job, std::uint64_t groups) const {
        return {device, job, groups, program_.undisturbed_time(device, job), false, index_};
    }

    const Program& program_;
    const Scenario& scenario_;
    std::size_t index_;
    const Launch& launch_;
};

/// Queues may work side by side, so only the host's own time and each device's are sure to pass.
void sum_up_commands(const Program& program, const Task& task, const HostProgram& commands, Placement& placement) {
    const Scenario& scenario = program.scenario();
    PerDevice<Seconds> busy(scenario.platform.devices.size());
    placement.shares = Shares(busy.size());
    double all_groups = 0;
    for (std::size_t launch = 0; launch < task.launch_count; ++launch) {
        const Launch& launched = scenario.workload.launches[task.first_launch + launch];
        const DeviceCommand& kernel = placement.commands[placement.end_of(launch) - 1];
        const auto groups = static_cast<double>(launched.range.groups());
        all_groups += launched.runs * groups;
        for (const Part& part : kernel.parts) {
            busy[part.device] += launched.runs * part.time;
            placement.shares[part.device] += launched.runs * (kernel.method == SplitMethod::shares
                                                                  ? static_cast<double>(part.groups)
                                                                  : groups / static_cast<double>(kernel.parts.size()));
        }
    }
    for (double& share : placement.shares) share /= all_groups;
    placement.time = std::max(program.time_on_host(commands), *std::max_element(busy.begin(), busy.end()));
}

}  // namespace

DeviceCommand transfer_command(const Program& program, const TransferJob& moved) {
    const DeviceId doer = moved.is_on_device ? moved.device : program.scenario().platform.host_cpu().value();
    const Part part{doer, moved.job, 0, program.undisturbed_time(doer, moved.job)};
    return {DeviceCommand::Kind::transfer, 0, SplitMethod::shares, {part}, moved.device};
}

Placement place(const Program& program, const Task& task, const DeviceSplit& split, KernelSplit kernel_split) {
    const bool is_serial = task.kind != Task::Kind::kernels;
    const HostProgram* commands = program.scenario().workload_of(task.first_launch).host_program.get();
    std::vector<DeviceCommand> works;
    std::vector<LaunchDeal> deals;
    const std::vector<Shares> planned = split.method == SplitMethod::balanced
                                            ? fastest_mapping(program, task, kernel_split == KernelSplit::applies)
                                            : std::vector<Shares>{};
    for (std::size_t launch = task.first_launch; launch < task.first_launch + task.launch_count; ++launch) {
        const LaunchLowering lowering{program, launch};
        works.push_back(is_serial         ? lowering.serial(task.kind, split.shares)
                        : planned.empty() ? lowering.kernel(split, kernel_split)
                                          : lowering.by_shares(planned[launch - task.first_launch]));
        if (program.transfers().are_possible(task.first_launch)) deals.push_back(lowering.deal_of(works.back()));
    }
    auto transfers = program.transfers().before_launches(task.first_launch, deals);
    transfers.resize(works.size());
    Placement placement;
    for (DeviceCommand& work : works) {
        const LaunchLowering lowering{program, work.launch};
        for (const Part& part : work.parts) {
            if (std::count(placement.devices.begin(), placement.devices.end(), part.device) == 0)
                placement.devices.push_back(part.device);
        }
        placement.launch_starts.push_back(placement.commands.size());
        for (const TransferJob& moved : transfers[work.launch - task.first_launch])
            placement.commands.push_back(transfer_command(program, moved));
        if (!is_serial) {
            if (DeviceCommand enqueue = lowering.enqueue(work.parts.size());
                !enqueue.parts.empty() && commands == nullptr)
                placement.commands.push_back(std::move(enqueue));
            lowering.add_feed(work, placement.commands);
        }
        placement.commands.push_back(std::move(work));
    }
    if (!program.scenario().waits_after(task.first_launch)) drop_waits(placement);
    for (const DeviceCommand& command : placement.commands) placement.time += time_of(command);
    if (commands != nullptr) sum_up_commands(program, task, *commands, placement);
    return placement;
}

}  // namespace soctwin
