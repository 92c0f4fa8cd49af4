#include "sim/runtime/transfers.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "common/layer_demand.hpp"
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
      own_memory_costs_(scenario.platform.devices.size()),
      merge_cost_{byte_cost(scenario.platform.runtime.merge_rate, merge_reads, merge_writes)},
      host_copy_cost_{byte_cost(scenario.platform.runtime.merge_rate, Bytes{1}, Bytes{1})} {
    const Platform& platform = scenario.platform;
    if (!platform.host_cpu()) return;
    for (const DeviceId id : platform.processors) {
        const ProcessorModel& processor = platform.devices[id].processor();
        if (!processor.link) continue;
        has_links_ = true;
        // Within one memory a byte is read and written. Otherwise the host's memory sees one of the two.
        const Bytes each_way{has_own_memory(id) ? 0.5 : 1};
        copy_costs_[id] = byte_cost(processor.link->bandwidth, each_way, each_way);
        const Dram& memory = std::get<Dram>(platform.devices[platform.memories[processor.attached_to]].model);
        own_memory_costs_[id] = byte_cost(memory.bandwidth / 2, Bytes{1}, Bytes{1});
    }
}

bool Transfers::has_own_memory(DeviceId device) const {
    const PerDevice<Device>& devices = scenario_.platform.devices;
    return devices[device].processor().attached_to != devices[*scenario_.platform.host_cpu()].processor().attached_to;
}

TransferJob Transfers::over_link(DeviceId device, double transfers, double bytes) const {
    Job copy = Job::on_one_core(copy_costs_[device], bytes);
    copy.latency = transfers * scenario_.platform.devices[device].processor().link->latency;
    return {device, copy};
}

/// A socket copies each byte twice. The program's own buffers are taken to be on the card, if one is in use.
void Transfers::add_hand_over(double bytes, const std::vector<DeviceId>& devices,
                              std::vector<TransferJob>& jobs) const {
    if (bytes == 0) return;
    jobs.push_back({devices.front(), Job::on_one_core(host_copy_cost_, 2 * bytes)});
    for (const DeviceId id : devices) {
        const double crossings = has_own_memory(id) ? 2 : 1;
        if (scenario_.platform.devices[id].processor().link)
            jobs.push_back(over_link(id, crossings, crossings * bytes));
    }
}

std::vector<TransferJob> Transfers::of_command(std::size_t launch, HostCommand::Kind kind, double bytes,
                                               const Shares& shares) const {
    using Kind = HostCommand::Kind;
    const Platform& platform = scenario_.platform;
    const bool is_mapping = kind == Kind::map || kind == Kind::unmap;
    // Every device needs an input, and each has its share of a result.
    const bool is_input = kind == Kind::write || kind == Kind::unmap;
    std::vector<TransferJob> jobs;
    if (bytes == 0) return jobs;
    std::vector<DeviceId> devices;
    std::copy_if(platform.processors.begin(), platform.processors.end(), std::back_inserter(devices),
                 [&](DeviceId id) { return shares[id] > 0; });
    if (is_handed_over(launch, devices.size()) && kind != Kind::read && kind != Kind::map)
        add_hand_over(bytes, devices, jobs);
    bool has_host_copy = false;
    for (const DeviceId id : devices) {
        const double own = (is_input ? 1 : shares[id]) * (kind == Kind::fill ? bytes / 2 : bytes);
        const bool has_link = platform.devices[id].processor().link.has_value();
        if ((kind == Kind::copy || kind == Kind::fill) && has_own_memory(id)) {
            jobs.push_back({id, Job::on_one_core(own_memory_costs_[id], own), true});
        } else if (has_link) {
            jobs.push_back(over_link(id, 1, is_mapping && !has_own_memory(id) ? 0 : own));
        } else if (!is_mapping && !(std::exchange(has_host_copy, true) && is_input)) {
            jobs.push_back({id, Job::on_one_core(host_copy_cost_, own)});
        }
    }
    return jobs;
}

/// In shared memory nothing is copied.
TransferJob Transfers::take_over(DeviceId device, const std::vector<std::pair<DeviceId, Bytes>>& results) const {
    const auto link_of = [&](DeviceId id) { return scenario_.platform.devices[id].processor().link; };
    Job job{&host_copy_cost_, scenario_.platform.devices[device].processor().layers.hand_over};
    for (const auto& [giver, bytes] : results) {
        for (const std::optional<Link>& link : {link_of(giver), link_of(device)}) {
            if (link) job.latency += link->latency + bytes / link->bandwidth;
        }
    }
    return {device, job, true};
}

/// A device that needs another's result takes over once, and then has all the results that are complete.
std::vector<std::vector<TransferJob>> Transfers::between_layers(std::size_t first,
                                                                const std::vector<LaunchDeal>& deals) const {
    const std::vector<Launch>& launches = scenario_.workload.launches;
    std::vector<std::vector<TransferJob>> jobs(deals.size());
    PerDevice<std::size_t> has_before(scenario_.platform.devices.size());
    for (std::size_t layer = 0; layer < deals.size(); ++layer) {
        for (const DeviceId taker : scenario_.platform.processors) {
            if (deals[layer].ranges[taker].count == 0) continue;
            std::vector<std::pair<DeviceId, Bytes>> results;
            for (const LayerDemand::Source& source : launches[first + layer].layer()->sources) {
                const PerDevice<GroupRange>& ranges = deals[source.layer].ranges;
                double all = 0;
                for (const GroupRange range : ranges) all += static_cast<double>(range.count);
                for (const DeviceId giver : ranges.ids()) {
                    if (giver != taker && ranges[giver].count > 0 && source.layer >= has_before[taker])
                        results.emplace_back(giver, source.bytes * static_cast<double>(ranges[giver].count) / all);
                }
            }
            if (results.empty()) continue;
            has_before[taker] = layer;
            if (const TransferJob job = take_over(taker, results); !job.job.is_empty()) jobs[layer].push_back(job);
        }
    }
    return jobs;
}

bool Transfers::are_possible(std::size_t launch) const {
    if (scenario_.workload.launches[launch].layer() != nullptr) return true;
    if (scenario_.workload.launches[launch].measured) return false;
    return (has_links_ || is_handed_over(launch, 2)) && scenario_.workload_of(launch).document &&
           scenario_.waits_after(launch);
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
    } catch (const InputError& error) {
        if (!scenario_.workload_of(first).recorded_from.empty())
            throw InputError{std::string{error.what()} + "\nA split of a recorded program needs its capture's folder"};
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
    if (workload.has_layers()) return between_layers(first, deals);
    std::vector<LaunchParts> launches;
    std::set<std::size_t> copies_in_use;
    for (const LaunchDeal& deal : deals) {
        std::vector<DeviceId> devices;
        std::copy_if(platform.processors.begin(), platform.processors.end(), std::back_inserter(devices),
                     [&](DeviceId id) { return deal.ranges[id].count > 0; });
        if (is_handed_over(first, devices.size()) && flow(first) != nullptr)
            add_hand_over(flow(first)->written_by(launches.size()).value(), devices, jobs[launches.size()]);
        const GroupRange all{0, scenario_.workload.launches[first + launches.size()].range.groups()};
        const bool has_own_ranges = !deal.is_chunked && deal.layout == Layout::contiguous;
        LaunchParts& launch = launches.emplace_back(LaunchParts{{}, !deal.is_chunked});
        for (const DeviceId id : devices) {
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
            if (own.transfers > 0) jobs[launch].push_back(over_link(id, own.transfers, own.transferred.value()));
            if (own.merged > Bytes{}) jobs[launch].push_back({id, Job::on_one_core(merge_cost_, own.merged.value())});
        }
    }
    return jobs;
}

}  // namespace soctwin
