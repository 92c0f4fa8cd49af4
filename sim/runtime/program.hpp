#pragma once

#include "platform-models/compute/job.hpp"
#include "sim/scenario/scenario.hpp"
#include "workloads/description/chunks.hpp"

namespace soctwin {

/// A workload costed for a platform. The scenario must outlive it.
class Program {
public:
    /// Throws an InputError if a launch has no demand.
    explicit Program(const Scenario& scenario);

    const Scenario& scenario() const { return scenario_; }
    const GroupCost& cost(std::size_t launch, std::size_t device) const { return costs_[launch][device]; }

    /// The work-groups of each processor. A launch that cannot be split goes to the one with the largest share.
    std::vector<GroupRange> ranges(std::size_t launch, const std::vector<double>& shares) const;
    /// One device's part of a launch. In the interleaved layout only the count of `groups` matters.
    Job job(std::size_t launch, std::size_t device, GroupRange groups, Layout layout) const;
    /// The host's work before a launch goes to that many devices; it may be empty.
    Job host_job(std::size_t launch, std::size_t devices) const;

    /// How long a job takes at the requested clock, with the bus to itself.
    Seconds undisturbed_time(std::size_t device, const Job& job) const;

private:
    const Scenario& scenario_;
    std::vector<std::vector<GroupCost>> costs_;
    GroupCost one_cycle_;
    DramModel dram_;
};

}  // namespace soctwin
