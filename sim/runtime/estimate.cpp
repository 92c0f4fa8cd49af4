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
        const double runs = iterations * launched.runs;
        const PerDevice<GroupRange> ranges = program.ranges(launch, scenario.shares_of(launched, shares));
        PerDevice<Seconds>& busy = result.busy_by_launch.emplace_back(shares.size());
        if (program.transfers().are_possible(0)) deals.push_back({ranges, program.layout(launch)});
        Seconds longest = program.host_time(program.feed_job(launch));
        feeding += longest * runs;
        std::size_t used = 0;
        for (const DeviceId device : ranges.ids()) {
            if (ranges[device].count == 0) continue;
            ++used;
            const Job job = program.job(launch, device, ranges);
            const Seconds time = program.undisturbed_time(device, job);
            busy[device] = time * runs;
            result.busy[device] += busy[device];
            longest = std::max(longest, time);
        }
        result.time += program.host_time(program.host_job(launch, used)) * runs;
        in_kernels += longest * runs;
    }
    const Seconds busiest = *std::max_element(result.busy.begin(), result.busy.end());
    result.time += scenario.waits_after(0) ? in_kernels : std::max(busiest, feeding);
    const auto transfers = program.transfers().before_launches(0, deals);
    for (std::size_t launch = 0; launch < transfers.size(); ++launch) {
        for (const TransferJob& moved : transfers[launch])
            result.time += program.time_of(moved) * iterations * scenario.workload.launches[launch].runs;
    }
    if (const auto& commands = scenario.workload.host_program)
        result.time += iterations * (program.time_on_host(*commands) + program.time_in_moves(0, shares));
    return result;
}

}  // namespace soctwin
