#include "sim/runtime/program.hpp"

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "sim/runtime/thread_job.hpp"
#include "sim/runtime/thread_time.hpp"

namespace soctwin {
namespace {

Hertz requested_clock(const Scenario& scenario, const Device& device) {
    return scenario.platform.clocks[device.clock].points[scenario.conditions.requested_points[device.clock]].frequency;
}

}  // namespace

Program::Program(const Scenario& scenario) : scenario_{scenario}, dram_{scenario.platform} {
    const Platform& platform = scenario.platform;
    one_cycle_.serial_cycles = 1;
    dram_.set_clock(requested_clock(scenario, platform.memory()));
    for (const Launch& launch : scenario.workload.launches) {
        if (!launch.demand) {
            throw InputError{launch.place, fmt::format("the launch of {} has no 'demand'; run 'soctwin profile' on its "
                                                       "source, or state what one work-item does, "
                                                       "like demand: {{flops: 2, loads: 2, stores: 1}}",
                                                       quote(launch.kernel))};
        }
        std::vector<GroupCost>& costs = costs_.emplace_back();
        for (std::size_t device = 0; device < platform.processor_count(); ++device) {
            costs.push_back(group_cost(platform.devices[device], *launch.demand, launch.range,
                                       correction_for(scenario, device, launch.origin.get()).of(launch.kernel)));
            if (!scenario.threads || platform.devices[device].kind != DeviceKind::cpu) continue;
            costs.back().serial_cycles +=
                static_cast<double>(launch.range.group_size()) *
                thread_cycles_per_item(*scenario.threads, platform.runtime.threads, launch.range.items());
        }
    }
}

std::vector<GroupRange> Program::ranges(std::size_t launch, const std::vector<double>& shares) const {
    const Launch& launched = scenario_.workload.launches[launch];
    if (launched.is_splittable) return apportion(launched.range.groups(), shares);
    std::vector<GroupRange> ranges(shares.size());
    ranges[static_cast<std::size_t>(std::max_element(shares.begin(), shares.end()) - shares.begin())].count =
        launched.range.groups();
    return ranges;
}

Job Program::job(std::size_t launch, std::size_t device, GroupRange groups, Layout layout) const {
    const Launch& launched = scenario_.workload.launches[launch];
    const Device& target = scenario_.platform.devices[device];
    const std::uint64_t waves = groups.count / target.cores;
    Job job{&cost(launch, device), target.launch_latency, static_cast<double>(waves), groups.count % target.cores, 1};
    const bool has_threads = scenario_.threads && target.kind == DeviceKind::cpu;
    if ((launched.demand->cost_profile.empty() && !has_threads) || groups.count == 0) return job;

    const auto all = static_cast<double>(launched.range.groups());
    const auto count = static_cast<double>(groups.count);
    const double from = layout == Layout::contiguous ? static_cast<double>(groups.first) / all : 0;
    const double to = layout == Layout::contiguous ? from + count / all : 1;
    if (has_threads) return thread_job(scenario_, launched, target, groups.count, {from, to}, *job.cost, dram_);
    const double last_wave_from = to - (to - from) * static_cast<double>(job.last_wave_cores) / count;
    job.full_waves *= launched.demand->relative_cost(from, last_wave_from);
    job.last_wave = launched.demand->relative_cost(last_wave_from, to);
    return job;
}

Job Program::host_job(std::size_t launch, std::size_t devices) const {
    const RuntimeSetup& runtime = scenario_.platform.runtime;
    const double cycles =
        scenario_.workload.launches[launch].host_cycles + runtime.enqueue_cycles * static_cast<double>(devices);
    if (!runtime.host || cycles == 0) return {};
    return {&one_cycle_, {}, 0, 1, cycles};
}

Seconds Program::undisturbed_time(std::size_t device, const Job& job) const {
    const Device& target = scenario_.platform.devices[device];
    const auto time_of = [&](double waves, std::size_t cores) {
        if (waves == 0 || cores == 0) return Seconds{};
        return waves / dram_.alone({job.cost, requested_clock(scenario_, target), static_cast<double>(cores)});
    };
    return job.latency + time_of(job.full_waves, target.cores) + time_of(job.last_wave, job.last_wave_cores);
}

}  // namespace soctwin
