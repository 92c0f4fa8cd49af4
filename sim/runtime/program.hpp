#pragma once

#include "platform-models/compute/job.hpp"
#include "platform-models/memory/memory_system.hpp"
#include "sim/runtime/thread_plans.hpp"
#include "sim/runtime/transfers.hpp"
#include "sim/scenario/scenario.hpp"
#include "workloads/description/chunks.hpp"

namespace soctwin {

/// The work-groups of each device. A launch that cannot be split goes to the one with the largest share.
PerDevice<GroupRange> deal_groups(const Launch& launch, const Shares& shares);

/// The count of each device's work-groups, launch after launch. Shares that give equal counts give equal runs.
using DealtGroups = std::vector<std::uint64_t>;
void add_dealt_groups(DealtGroups& counts, const Launch& launch, const Shares& shares);

/// A workload costed for a platform. The runtime, the estimate and the forecast take every job from here.
/// The scenario must outlive it.
class Program {
public:
    /// Throws an InputError if a launch has no demand.
    explicit Program(const Scenario& scenario);

    const Scenario& scenario() const { return scenario_; }
    const GroupCost& cost(std::size_t launch, DeviceId device) const { return costs_[launch][device]; }

    bool can_run(std::size_t launch, DeviceId device) const { return (unable_[launch] >> device.index() & 1U) == 0; }
    /// The CPU that runs it soonest, or without one any device that does. Throws an InputError if none can.
    DeviceId fallback(std::size_t launch) const;
    /// The share of a device that cannot run it goes to the others that have one, or else to the fallback.
    PerDevice<GroupRange> ranges(std::size_t launch, const Shares& shares) const;
    /// A chunk of a launch on one device.
    Job job(std::size_t launch, DeviceId device, GroupRange groups) const;
    /// One device's part of a launch that is split by shares, into `ranges`.
    Job job(std::size_t launch, DeviceId device, const PerDevice<GroupRange>& ranges) const;
    /// The layout of a launch that is split by shares.
    Layout layout(std::size_t launch) const;
    /// The host's work before a launch goes to that many devices. It may be empty.
    Job host_job(std::size_t launch, std::size_t devices) const { return on_host(host_cycles(launch, devices)); }
    double host_cycles(std::size_t launch, std::size_t devices) const;
    Job on_host(double cycles) const;
    /// The host's work while the launch runs. It may be empty.
    Job feed_job(std::size_t launch) const;
    const ThreadPlans& threads() const { return threads_; }
    const Transfers& transfers() const { return transfers_; }
    /// That many cycles on one core, whichever it is.
    static Job serial_job(double cycles);

    /// How long a job takes at the requested clock, with the bus to itself.
    Seconds undisturbed_time(DeviceId device, const Job& job) const;
    /// The same for a job of the host's, which may be empty.
    Seconds host_time(const Job& job) const;
    Seconds time_of(const TransferJob& moved) const {
        return moved.is_on_device ? undisturbed_time(moved.device, moved.job) : host_time(moved.job);
    }

    /// What the commands of one iteration of that launch's workload take beside the kernels, if none of them overlap.
    Seconds time_in_moves(std::size_t launch, const Shares& shares) const;
    Seconds time_on_host(const HostProgram& commands) const {
        return commands.sleep + host_time(on_host(commands.host_cycles));
    }

private:
    Job job(std::size_t launch, DeviceId device, GroupRange groups, Layout layout, Dealing dealing) const;

    const Scenario& scenario_;
    std::vector<PerDevice<GroupCost>> costs_;
    /// By launch, a bit for each device that cannot run it.
    std::vector<std::uint64_t> unable_;
    /// Between the slices of a sliced launch.
    std::vector<PerDevice<Seconds>> slice_gaps_;
    MemorySystem memories_;
    Transfers transfers_;
    ThreadPlans threads_;
    GroupCost host_cycle_;
};

}  // namespace soctwin
