#include "sim/runtime/program.hpp"

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "sim/runtime/dealing.hpp"
#include "sim/runtime/thread_job.hpp"
#include "sim/runtime/thread_time.hpp"

namespace soctwin {
namespace {

const GroupCost one_cycle = [] {
    GroupCost cost;
    cost.serial_cycles = 1;
    return cost;
}();

std::size_t working_cores(const Scenario& scenario, DeviceId device) {
    const auto stated = scenario.working_cores.find(device);
    return stated != scenario.working_cores.end() ? stated->second : scenario.platform.devices[device].cores;
}

/// The device as the scenario's work-groups meet it.
Device as_used(const Scenario& scenario, DeviceId id) {
    Device device = scenario.platform.devices[id];
    device.cores = working_cores(scenario, id);
    // A thread mapping stands in place of the OpenCL runtime.
    if (scenario.threads && device.kind() == DeviceKind::cpu) device.processor().call_cycles = 0;
    return device;
}

}  // namespace

PerDevice<GroupRange> deal_groups(const Launch& launch, const Shares& shares) {
    if (launch.is_splittable) return PerDevice<GroupRange>{apportion(launch.range.groups(), shares.values())};
    DeviceId largest;
    for (const DeviceId device : shares.ids()) largest = shares[device] > shares[largest] ? device : largest;
    PerDevice<GroupRange> ranges(shares.size());
    ranges[largest].count = launch.range.groups();
    return ranges;
}

void add_dealt_groups(DealtGroups& counts, const Launch& launch, const Shares& shares) {
    for (const GroupRange range : deal_groups(launch, shares)) counts.push_back(range.count);
}

Program::Program(const Scenario& scenario)
    : scenario_{scenario},
      memories_{scenario.platform, scenario.conditions.requested_points},
      transfers_{scenario},
      host_cycle_{one_cycle} {
    const Platform& platform = scenario.platform;
    host_cycle_.background = platform.runtime.background;
    for (const Launch& launch : scenario.workload.launches) {
        if (!launch.demand) {
            throw InputError{launch.place, fmt::format("the launch of {} has no 'demand'; run 'soctwin profile' on its "
                                                       "source, or state what one work-item does, "
                                                       "like demand: {{flops: 2, loads: 2, stores: 1}}",
                                                       quote(launch.kernel))};
        }
        PerDevice<GroupCost>& costs = costs_.emplace_back(platform.devices.size());
        for (const DeviceId device : platform.processors) {
            costs[device] = group_cost(as_used(scenario, device), *launch.demand, launch.range,
                                       correction_for(scenario, device, launch.origin.get()).of(launch.kernel));
            if (!scenario.threads || platform.devices[device].kind() != DeviceKind::cpu) continue;
            costs[device].serial_cycles +=
                static_cast<double>(launch.range.group_size()) *
                thread_cycles_per_item(*scenario.threads, platform.runtime.threads, launch.range.items());
        }
    }
}

Layout Program::layout(std::size_t launch) const {
    const auto& origin = scenario_.workload.launches[launch].origin;
    return origin && origin->layout == Layout::interleaved ? Layout::interleaved : scenario_.layout;
}

Job Program::job(std::size_t launch, DeviceId device, GroupRange groups, Layout layout) const {
    const Launch& launched = scenario_.workload.launches[launch];
    const Device& target = scenario_.platform.devices[device];
    const auto all = static_cast<double>(launched.range.groups());
    const double from = layout == Layout::contiguous ? static_cast<double>(groups.first) / all : 0;
    const Stretch stretch{from, layout == Layout::contiguous ? from + static_cast<double>(groups.count) / all : 1};
    if (scenario_.threads && target.kind() == DeviceKind::cpu && groups.count > 0)
        return thread_job(scenario_, launched, device, groups.count, stretch, cost(launch, device),
                          memories_.serving(device));
    return dealt_job(target, working_cores(scenario_, device), launched, groups.count, stretch, cost(launch, device));
}

Job Program::on_host(double cycles) const {
    return scenario_.platform.runtime.host && cycles > 0 ? Job::on_one_core(host_cycle_, cycles) : Job{};
}

Job Program::host_job(std::size_t launch, std::size_t devices) const {
    return on_host(scenario_.workload.launches[launch].host_cycles +
                   scenario_.platform.runtime.enqueue_cycles * static_cast<double>(devices));
}

Job Program::feed_job(std::size_t launch) const { return on_host(scenario_.workload.launches[launch].feed_cycles); }

Seconds Program::host_time(const Job& job) const {
    return job.is_empty() ? Seconds{} : undisturbed_time(scenario_.platform.host_cpu().value(), job);
}

Job Program::serial_job(double cycles) { return Job::on_one_core(one_cycle, cycles); }

Seconds Program::undisturbed_time(DeviceId device, const Job& job) const {
    const Device& target = scenario_.platform.devices[device];
    const auto time_of = [&](double waves, std::size_t cores) {
        if (waves == 0 || cores == 0) return Seconds{};
        return waves / memories_.serving(device).alone(
                           {job.cost, scenario_.requested_frequency(device), static_cast<double>(cores)});
    };
    return job.latency + time_of(job.full_waves, target.cores) + time_of(job.last_wave, job.last_wave_cores);
}

}  // namespace soctwin
