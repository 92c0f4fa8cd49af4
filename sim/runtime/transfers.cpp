#include "sim/runtime/transfers.hpp"

#include <set>

#include "common/yaml/reader.hpp"

namespace soctwin {
namespace {

/// For each byte, a merge reads a device's result and the saved content, and a save reads and writes.
constexpr Bytes merge_reads{1.5};
constexpr Bytes merge_writes{0.5};

/// The host waits for a byte at that rate, whatever its clock. It stalls meanwhile, and so draws a stalled core's
/// power.
GroupCost byte_cost(BytesPerSecond rate, Bytes read, Bytes written) {
    GroupCost cost;
    cost.fixed_stall = Bytes{1} / rate;
    cost.traffic = read + written;
    cost.written = written;
    return cost;
}

}  // namespace

Transfers::Transfers(const Scenario& scenario)
    : scenario_{scenario},
      copy_costs_(scenario.platform.devices.size()),
      merge_cost_{byte_cost(scenario.platform.runtime.merge_rate, merge_reads, merge_writes)} {
    const Platform& platform = scenario.platform;
    if (!platform.host_cpu()) return;
    const MemoryId hosts_memory = platform.devices[*platform.host_cpu()].processor().attached_to;
    for (const DeviceId id : platform.processors) {
        const ProcessorModel& processor = platform.devices[id].processor();
        if (!processor.link) continue;
        has_links_ = true;
        // Within one memory a byte is read and written. Otherwise the host's memory sees one of the two.
        const Bytes each_way{processor.attached_to == hosts_memory ? 1 : 0.5};
        copy_costs_[id] = byte_cost(processor.link->bandwidth, each_way, each_way);
    }
}

bool Transfers::are_possible(std::size_t launch) const {
    return has_links_ && scenario_.workload_of(launch).document && scenario_.waits_after(launch);
}

const DataFlow* Transfers::flow(std::size_t first) const {
    const auto [entry, is_new] = flows_.try_emplace(first);
    std::optional<DataFlow>& found = entry->second;
    try {
        if (is_new) {
            KernelProgram program = read_kernel_program(yaml::Value{*scenario_.workload_of(first).document});
            // A search may have changed the work-groups since the file was read.
            for (std::size_t i = 0; i < program.workload.launches.size(); ++i)
                program.workload.launches[i].range = scenario_.workload.launches[first + i].range;
            found.emplace(program);
        }
    } catch (const InputError&) {
        // A workload can be simulated from its demand alone, and then says nothing of its data.
    }
    return found ? &*found : nullptr;
}

std::vector<std::vector<TransferJob>> Transfers::before_launches(std::size_t first,
                                                                 const std::vector<LaunchDeal>& deals) const {
    const Platform& platform = scenario_.platform;
    std::vector<std::vector<TransferJob>> jobs(deals.size());
    const Workload& workload = scenario_.workload_of(first);
    if (deals.size() != workload.launches.size()) return jobs;
    std::vector<LaunchParts> launches;
    std::set<std::size_t> copies_in_use;
    for (const LaunchDeal& deal : deals) {
        const GroupRange all{0, scenario_.workload.launches[first + launches.size()].range.groups()};
        const bool has_own_ranges = !deal.is_chunked && deal.layout == Layout::contiguous;
        LaunchParts& launch = launches.emplace_back(LaunchParts{{}, !deal.is_chunked});
        for (const DeviceId id : platform.processors) {
            if (deal.ranges[id].count == 0) continue;
            const std::size_t copy = platform.devices[id].processor().link ? id.index() + 1 : BufferCopies::host;
            launch.parts.push_back({copy, has_own_ranges ? deal.ranges[id] : all});
            copies_in_use.insert(copy);
        }
    }
    if (copies_in_use.size() < 2 || flow(first) == nullptr) return jobs;
    const auto traffic = flow(first)->traffic(launches, platform.devices.size() + 1, workload.iterations == 1);
    for (std::size_t launch = 0; launch < jobs.size(); ++launch) {
        for (const DeviceId id : platform.processors) {
            const CopyTraffic& own = traffic[launch][id.index() + 1];
            if (own.transfers > 0) {
                Job copy = Job::on_one_core(copy_costs_[id], own.transferred.value());
                copy.latency = own.transfers * platform.devices[id].processor().link->latency;
                jobs[launch].push_back({id, copy});
            }
            if (own.merged > Bytes{}) jobs[launch].push_back({id, Job::on_one_core(merge_cost_, own.merged.value())});
        }
    }
    return jobs;
}

}  // namespace soctwin
