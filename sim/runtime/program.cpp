#include "sim/runtime/program.hpp"

#include <fmt/core.h>

#include <numeric>

#include "common/text/strings.hpp"
#include "platform-models/memory/format_1_factors.hpp"
#include "sim/runtime/dealing.hpp"
#include "sim/runtime/thread_job.hpp"
#include "sim/runtime/thread_time.hpp"
#include "sim/scenario/mapping.hpp"

namespace soctwin {
namespace {

const GroupCost one_cycle = [] {
    GroupCost cost;
    cost.serial_cycles = 1;
    return cost;
}();

/// The device as the scenario's work-groups meet it.
Device as_used(const Scenario& scenario, DeviceId id) {
    Device device = scenario.platform.devices[id];
    device.cores = scenario.cores_at_work(id);
    // A thread mapping stands in place of the OpenCL runtime.
    if (scenario.threads && device.kind() == DeviceKind::cpu) device.processor().call_cycles = 0;
    for (SharedCache& shared : device.processor().memory.shared)
        shared.cache.size -= kept_from_kernels(scenario, shared);
    return device;
}

/// On each of the cores that it uses. A GPU's work keeps them all busy.
GroupCost measured_cost(const MeasuredWork& work, const Device& device, Hertz top_clock) {
    const auto cores = static_cast<double>(device.cores);
    GroupCost cost;
    cost.serial_cycles =
        std::max((work.time - work.stall) * work.clock.value_or(top_clock), 1.0) * work.cores.value_or(cores) / cores;
    cost.fixed_stall = work.stall;
    cost.switching = work.activity;
    return cost;
}

GroupCost corrected_cost(const Scenario& scenario, DeviceId id, const Device& device, const Launch& launch) {
    if (launch.measured)
        return measured_cost(*launch.measured, device, scenario.platform.clock_of(id).points.back().frequency);
    const Correction factors = factors_for(scenario, id, launch);
    const DeviceCorrection* found = find_correction(scenario, id, launch.origin.get());
    if (found == nullptr || !found->is_of_format_1)
        return group_cost(device, launch.demand.value(), launch.range, factors);
    const Platform& platform = scenario.platform;
    return cost_in_format_1(device, launch.demand.value(), launch.range, factors,
                            dram_model_of(platform, device.processor().attached_to),
                            platform.clock_of(id).points.back().frequency);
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
      threads_{scenario},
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
        costs_.emplace_back(platform.devices.size());
        slice_gaps_.emplace_back(platform.devices.size());
    }
    unable_.resize(costs_.size());
    for (const DeviceId id : platform.processors) {
        const Device device = as_used(scenario, id);
        for (std::size_t i = 0; i < costs_.size(); ++i) {
            const Launch& launch = scenario.workload.launches[i];
            const Correction factors = factors_for(scenario, id, launch);
            GroupCost& cost = costs_[i][id] = corrected_cost(scenario, id, device, launch);
            if (!missing_for(device, launch).empty()) unable_[i] |= std::uint64_t{1} << id.index();
            // A run that is faster than the model shows that its queued launches follow each other sooner too.
            slice_gaps_[i][id] = device.processor().launch_latency * std::min(factors.compute, 1.0);
            if (!scenario.threads || device.kind() != DeviceKind::cpu || launch.layer() != nullptr || launch.measured)
                continue;
            cost.serial_cycles +=
                static_cast<double>(launch.range.group_size()) *
                thread_cycles_per_item(*scenario.threads, platform.runtime.threads, launch.range.items());
        }
    }
}

DeviceId Program::fallback(std::size_t launch) const {
    const Launch& launched = scenario_.workload.launches[launch];
    std::optional<std::tuple<bool, Seconds, DeviceId>> best;
    for (const DeviceId id : scenario_.platform.processors) {
        if (!can_run(launch, id)) continue;
        // At the top clock, so that a layer does not move as the clocks do.
        const Job whole = job(launch, id, GroupRange{0, launched.range.groups()});
        const Seconds time =
            whole.full_waves * cost(launch, id).executing(scenario_.platform.clock_of(id).points.back().frequency);
        const std::tuple rank{scenario_.platform.devices[id].kind() != DeviceKind::cpu, time, id};
        best = std::min(best.value_or(rank), rank);
    }
    if (!best)
        throw InputError{launched.place, "no device can run " + quote(launched.kernel) + "; add a CPU to the platform"};
    return std::get<DeviceId>(*best);
}

PerDevice<GroupRange> Program::ranges(std::size_t launch, const Shares& shares) const {
    const Launch& launched = scenario_.workload.launches[launch];
    if (unable_[launch] == 0) return deal_groups(launched, shares);
    Shares usable = shares;
    for (const DeviceId id : shares.ids()) usable[id] = can_run(launch, id) ? shares[id] : 0;
    if (usable == shares) return deal_groups(launched, shares);
    const double sum = std::accumulate(usable.begin(), usable.end(), 0.0);
    if (sum == 0) return deal_groups(launched, all_on(fallback(launch), scenario_.platform));
    for (double& share : usable) share /= sum;
    return deal_groups(launched, usable);
}

Layout Program::layout(std::size_t launch) const {
    const auto& origin = scenario_.workload.launches[launch].origin;
    return origin && origin->layout == Layout::interleaved ? Layout::interleaved : scenario_.layout;
}

Job Program::job(std::size_t launch, DeviceId device, GroupRange groups) const {
    return job(launch, device, groups, Layout::contiguous, scenario_.platform.devices[device].processor().dealing);
}

Job Program::job(std::size_t launch, DeviceId device, const PerDevice<GroupRange>& ranges) const {
    const Platform& platform = scenario_.platform;
    const auto is_busy_cpu = [&](DeviceId id) {
        return ranges[id].count > 0 && platform.devices[id].kind() == DeviceKind::cpu;
    };
    Dealing dealing = platform.devices[device].processor().dealing;
    // To part two clusters the bridge gives each core a share of its own, so the layout deals to the cores.
    if (dealing == Dealing::blocks && layout(launch) == Layout::interleaved && is_busy_cpu(device) &&
        std::count_if(platform.processors.begin(), platform.processors.end(), is_busy_cpu) > 1)
        dealing = Dealing::in_turn;
    return job(launch, device, ranges[device], layout(launch), dealing);
}

/// In the interleaved layout only the count of `groups` matters.
Job Program::job(std::size_t launch, DeviceId device, GroupRange groups, Layout layout, Dealing dealing) const {
    const Launch& launched = scenario_.workload.launches[launch];
    const Device& target = scenario_.platform.devices[device];
    if (launched.measured) return {&cost(launch, device), {}, target.cores, 1};
    if (launched.layer() != nullptr) {
        // A library cuts a layer evenly for any number of cores.
        const std::size_t cores = scenario_.cores_at_work(device);
        return {&cost(launch, device), target.processor().layers.latency, cores,
                static_cast<double>(groups.count) / static_cast<double>(cores)};
    }
    const auto all = static_cast<double>(launched.range.groups());
    const double from = layout == Layout::contiguous ? static_cast<double>(groups.first) / all : 0;
    const Stretch stretch{from, layout == Layout::contiguous ? from + static_cast<double>(groups.count) / all : 1};
    if (scenario_.threads && target.kind() == DeviceKind::cpu && groups.count > 0)
        return thread_job(scenario_, launched, device, groups.count, stretch, cost(launch, device),
                          memories_.serving(device));
    Job job = dealt_job(target, scenario_.cores_at_work(device), dealing, launched, groups.count, stretch,
                        cost(launch, device));
    job.latency += launched.further_slices(groups.count) * slice_gaps_[launch][device];
    return job;
}

Job Program::on_host(double cycles) const {
    return scenario_.platform.runtime.host && cycles > 0 ? Job::on_one_core(host_cycle_, cycles) : Job{};
}

double Program::host_cycles(std::size_t launch, std::size_t devices) const {
    // A network is set up once, and a layer's latency stands for what is left to do.
    if (scenario_.workload.launches[launch].layer() != nullptr) return 0;
    if (scenario_.workload.launches[launch].measured) return 0;
    return scenario_.workload.launches[launch].host_cycles +
           scenario_.platform.runtime.enqueue_cycles * static_cast<double>(devices);
}

Seconds Program::time_in_moves(std::size_t launch, const Shares& shares) const {
    const HostProgram& commands = *scenario_.workload_of(launch).host_program;
    Seconds time;
    for (std::size_t kind = 0; kind < commands.moves.size(); ++kind) {
        const auto [count, bytes] = commands.moves.at(kind);
        if (count == 0) continue;
        for (const TransferJob& moved :
             transfers_.of_command(launch, static_cast<HostCommand::Kind>(kind), bytes / count, shares))
            time += count * time_of(moved);
    }
    return time;
}

Job Program::feed_job(std::size_t launch) const { return on_host(scenario_.workload.launches[launch].feed_cycles); }

Seconds Program::host_time(const Job& job) const {
    return job.is_empty() ? Seconds{} : undisturbed_time(scenario_.platform.host_cpu().value(), job);
}

Job Program::serial_job(double cycles) { return Job::on_one_core(one_cycle, cycles); }

Seconds Program::undisturbed_time(DeviceId device, const Job& job) const {
    const auto time_of = [&](double waves, std::size_t cores) {
        if (waves == 0 || cores == 0) return Seconds{};
        return waves / memories_.serving(device).alone(
                           {job.cost, scenario_.requested_frequency(device), static_cast<double>(cores)});
    };
    return job.latency + time_of(job.full_waves, job.cores) + time_of(job.last_wave, job.last_wave_cores);
}

}  // namespace soctwin
