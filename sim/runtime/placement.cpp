#include <algorithm>
#include <numeric>

#include "sim/runtime/command_graph.hpp"

namespace soctwin {
namespace {

/// Host work is counted in cycles, whichever core does it.
const GroupCost one_cycle = [] {
    GroupCost cost;
    cost.serial_cycles = 1;
    return cost;
}();

Seconds time_of(const Step& step) {
    Seconds longest;
    for (const PlannedJob& job : step.jobs) longest = std::max(longest, job.time);
    return longest;
}

class LaunchPlanner {
public:
    LaunchPlanner(const Program& program, std::size_t launch)
        : program_{program},
          scenario_{program.scenario()},
          index_{launch},
          launch_{scenario_.workload.launches[launch]},
          layout_{launch_.origin && launch_.origin->layout == Layout::interleaved ? Layout::interleaved
                                                                                  : scenario_.layout} {}

    Step serial(Task::Kind kind, std::size_t device) const {
        const Job job = kind == Task::Kind::host ? Job{&one_cycle, {}, 0, 1, launch_.host_cycles}
                                                 : Job{&program_.cost(index_, device), {}, 0, 1, 1};
        return {Step::Kind::serial,
                index_,
                SplitMethod::shares,
                {{device, job, 0, program_.undisturbed_time(device, job)}}};
    }

    /// It has no job if the platform has no host.
    Step enqueue(std::size_t devices) const {
        Step step{Step::Kind::enqueue, index_, SplitMethod::shares, {}};
        const Job job = program_.host_job(index_, devices);
        const std::size_t host = scenario_.platform.runtime.host.value_or(0);
        if (!job.is_empty()) step.jobs.push_back({host, job, 0, program_.undisturbed_time(host, job)});
        return step;
    }

    Step kernel(const Split& split, const std::vector<std::size_t>& devices) const {
        if (split.method == SplitMethod::shares) return by_shares(scenario_.shares_of(launch_, split.shares));
        std::vector<double> speeds(scenario_.platform.processor_count());
        Step best;
        for (const std::size_t device : devices) {
            std::vector<double> alone(speeds.size());
            alone[device] = 1;
            const Step step = by_shares(alone);
            speeds[device] = 1 / time_of(step).value();
            if (best.jobs.empty() || time_of(step) < time_of(best)) best = step;
        }
        if (!launch_.is_splittable) return best;
        if (split.method != SplitMethod::balanced) {
            const Seconds together{1 / std::accumulate(speeds.begin(), speeds.end(), 0.0)};
            Step chunked{Step::Kind::kernel, index_, split.method, {}};
            for (const std::size_t device : devices) chunked.jobs.push_back({device, {}, 0, together});
            return chunked;
        }
        return levelled(std::move(speeds), best);
    }

private:
    Step by_shares(const std::vector<double>& shares) const {
        Step step{Step::Kind::kernel, index_, SplitMethod::shares, {}};
        const std::vector<GroupRange> ranges = program_.ranges(index_, shares);
        for (std::size_t device = 0; device < ranges.size(); ++device) {
            if (ranges[device].count == 0) continue;
            const Job job = program_.job(index_, device, ranges[device], layout_);
            step.jobs.push_back({device, job, ranges[device].count, program_.undisturbed_time(device, job)});
        }
        return step;
    }

    /// Moves the shares towards equal times, and keeps `best` unless they beat it with their enqueueing.
    Step levelled(std::vector<double> shares, Step best) const {
        constexpr int rounds = 8;
        const auto total = [&](const Step& step) { return time_of(step) + time_of(enqueue(step.jobs.size())); };
        for (int round = 0; round < rounds; ++round) {
            const Step step = by_shares(shares);
            if (total(step) < total(best)) best = step;
            for (const PlannedJob& job : step.jobs) shares[job.device] *= time_of(step) / job.time;
        }
        return best;
    }

    const Program& program_;
    const Scenario& scenario_;
    std::size_t index_;
    const Launch& launch_;
    Layout layout_;
};

}  // namespace

Placement place(const Program& program, const Task& task, const Split& split, const std::vector<std::size_t>& devices) {
    Placement placement;
    for (std::size_t launch = task.first_launch; launch < task.first_launch + task.launch_count; ++launch) {
        const LaunchPlanner planner{program, launch};
        const bool is_serial = task.kind != Task::Kind::kernels;
        Step work = is_serial ? planner.serial(task.kind, devices.front()) : planner.kernel(split, devices);
        for (const PlannedJob& job : work.jobs) {
            if (std::count(placement.devices.begin(), placement.devices.end(), job.device) == 0)
                placement.devices.push_back(job.device);
        }
        if (Step enqueue = planner.enqueue(work.jobs.size()); !is_serial && !enqueue.jobs.empty())
            placement.steps.push_back(std::move(enqueue));
        placement.steps.push_back(std::move(work));
    }
    for (const Step& step : placement.steps) placement.time += time_of(step);
    return placement;
}

}  // namespace soctwin
