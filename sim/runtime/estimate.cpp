#include "sim/runtime/estimate.hpp"

namespace soctwin {

Estimate estimate(const Program& program, const Shares& shares) {
    const Scenario& scenario = program.scenario();
    const auto iterations = static_cast<double>(scenario.workload.iterations);
    Estimate result{{}, PerDevice<Seconds>(shares.size()), {}};
    std::vector<LaunchDeal> deals;
    Seconds in_kernels;
    Seconds feeding;
    for (std::size_t launch = 0; launch < scenario.workload.launches.size(); ++launch) {
        const Launch& launched = scenario.workload.launches[launch];
        const PerDevice<GroupRange> ranges = program.ranges(launch, scenario.shares_of(launched, shares));
        PerDevice<Seconds>& busy = result.busy_by_launch.emplace_back(shares.size());
        if (program.transfers().are_possible(0)) deals.push_back({ranges, program.layout(launch)});
        Seconds longest = program.host_time(program.feed_job(launch));
        feeding += longest * iterations;
        std::size_t used = 0;
        for (const DeviceId device : ranges.ids()) {
            if (ranges[device].count == 0) continue;
            ++used;
            const Job job = program.job(launch, device, ranges);
            const Seconds time = program.undisturbed_time(device, job);
            busy[device] = time * iterations;
            result.busy[device] += busy[device];
            longest = std::max(longest, time);
        }
        result.time += program.host_time(program.host_job(launch, used)) * iterations;
        in_kernels += longest * iterations;
    }
    const Seconds busiest = *std::max_element(result.busy.begin(), result.busy.end());
    result.time += scenario.waits_after(0) ? in_kernels : std::max(busiest, feeding);
    for (const std::vector<TransferJob>& jobs : program.transfers().before_launches(0, deals)) {
        for (const TransferJob& moved : jobs) result.time += program.host_time(moved.job) * iterations;
    }
    return result;
}

}  // namespace soctwin
