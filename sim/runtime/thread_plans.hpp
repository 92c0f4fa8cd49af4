#pragma once

#include <map>

#include "platform-models/compute/thread_cost.hpp"
#include "platform-models/scheduling/thread.hpp"
#include "sim/scenario/scenario.hpp"

namespace soctwin {

/// A program of threads, costed for a platform.
struct ThreadPlan {
    const ThreadProgram* program = nullptr;
    ThreadAttributes attributes;
    /// Parallel to its phases. That of a phase without work is empty.
    std::vector<Burst> bursts = {};
    /// The programs that wait for it.
    std::vector<std::size_t> followers = {};
    /// The first of the programs that it is tied to by `after`, in either direction.
    std::size_t group = 0;
};

/// A scenario's programs, costed. The scenario must outlive it.
class ThreadPlans {
public:
    /// Throws an InputError on a cluster or a core that the platform lacks, or if a duration would take too many
    /// phases.
    explicit ThreadPlans(const Scenario& scenario);
    ThreadPlans(const ThreadPlans&) = delete;
    ThreadPlans& operator=(const ThreadPlans&) = delete;

    const std::vector<ThreadPlan>& all() const { return plans_; }
    /// Without a duration, no run is shorter.
    Seconds least_time() const { return least_time_; }

private:
    /// By cluster, the share of a program's traffic that each of its shared caches would serve.
    using HitShares = PerDevice<std::vector<double>>;

    HitShares hit_shares(std::size_t index);
    const GroupCost& cost_of(DeviceId cluster, CycleDemand demand);
    Burst burst_of(const ThreadProgram& program, const Phase& phase, const HitShares& hits);
    void find_groups();
    void check_length();

    const Scenario& scenario_;
    std::vector<ThreadPlan> plans_;
    /// By shared cache and program.
    std::map<std::string, std::vector<Bytes>> footprints_;
    /// Phases that cost the same for each cycle share one cost, and so are advanced together.
    std::map<std::pair<DeviceId, std::vector<double>>, GroupCost> costs_;
    Seconds least_time_;
};

/// The part of a shared cache that programs of threads keep from the kernels: what their footprints need, up to half.
Bytes kept_from_kernels(const Scenario& scenario, const SharedCache& cache);

}  // namespace soctwin
