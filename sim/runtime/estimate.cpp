#include "sim/runtime/estimate.hpp"

namespace soctwin {

Estimate estimate(const Program& program, const Shares& shares) {
    const Scenario& scenario = program.scenario();
    const auto iterations = static_cast<double>(scenario.workload.iterations);
    Estimate result{{}, PerDevice<Seconds>(shares.size()), {}};
    for (std::size_t launch = 0; launch < scenario.workload.launches.size(); ++launch) {
        const Launch& launched = scenario.workload.launches[launch];
        const PerDevice<GroupRange> ranges = program.ranges(launch, scenario.shares_of(launched, shares));
        PerDevice<Seconds>& busy = result.busy_by_launch.emplace_back(shares.size());
        Seconds longest;
        std::size_t used = 0;
        for (const DeviceId device : ranges.ids()) {
            if (ranges[device].count == 0) continue;
            ++used;
            const Job job = program.job(launch, device, ranges[device], program.layout(launch));
            const Seconds time = program.undisturbed_time(device, job);
            busy[device] = time * iterations;
            result.busy[device] += busy[device];
            longest = std::max(longest, time);
        }
        const Job host_job = program.host_job(launch, used);
        if (!host_job.is_empty()) longest += program.undisturbed_time(*scenario.platform.runtime.host, host_job);
        result.time += longest * iterations;
    }
    return result;
}

}  // namespace soctwin
