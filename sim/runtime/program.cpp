#include "sim/runtime/program.hpp"

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "sim/runtime/thread_job.hpp"
#include "sim/runtime/thread_time.hpp"

namespace soctwin {
namespace {

const GroupCost one_cycle = [] {
    GroupCost cost;
    cost.serial_cycles = 1;
    return cost;
}();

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
    : scenario_{scenario}, memories_{scenario.platform, scenario.conditions.requested_points} {
    const Platform& platform = scenario.platform;
    for (const Launch& launch : scenario.workload.launches) {
        if (!launch.demand) {
            throw InputError{launch.place, fmt::format("the launch of {} has no 'demand'; run 'soctwin profile' on its "
                                                       "source, or state what one work-item does, "
                                                       "like demand: {{flops: 2, loads: 2, stores: 1}}",
                                                       quote(launch.kernel))};
        }
        PerDevice<GroupCost>& costs = costs_.emplace_back(platform.devices.size());
        for (const DeviceId device : platform.processors) {
            costs[device] = group_cost(platform.devices[device], *launch.demand, launch.range,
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
    const std::uint64_t waves = groups.count / target.cores;
    Job job{&cost(launch, device), target.processor().launch_latency, static_cast<double>(waves),
            groups.count % target.cores, 1};
    const bool has_threads = scenario_.threads && target.kind() == DeviceKind::cpu;
    if ((launched.demand->cost_profile.empty() && !has_threads) || groups.count == 0) return job;

    const auto all = static_cast<double>(launched.range.groups());
    const auto count = static_cast<double>(groups.count);
    const double from = layout == Layout::contiguous ? static_cast<double>(groups.first) / all : 0;
    const double to = layout == Layout::contiguous ? from + count / all : 1;
    if (has_threads)
        return thread_job(scenario_, launched, device, groups.count, {from, to}, *job.cost, memories_.serving(device));
    const double last_wave_from = to - (to - from) * static_cast<double>(job.last_wave_cores) / count;
    job.full_waves *= launched.demand->relative_cost(from, last_wave_from);
    job.last_wave = launched.demand->relative_cost(last_wave_from, to);
    return job;
}

Job Program::host_job(std::size_t launch, std::size_t devices) const {
    const RuntimeSetup& runtime = scenario_.platform.runtime;
    const double cycles =
        scenario_.workload.launches[launch].host_cycles + runtime.enqueue_cycles * static_cast<double>(devices);
    return runtime.host && cycles > 0 ? serial_job(cycles) : Job{};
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
