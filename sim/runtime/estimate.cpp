#include "sim/runtime/estimate.hpp"

#include <numeric>

namespace soctwin {
namespace {

constexpr int levelling_rounds = 12;
constexpr double finest_step = 1e-5;

void normalise(Shares& shares) {
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share /= sum;
}

class ShareSearch {
public:
    ShareSearch(const Program& program, const PerDevice<double>& slowdown)
        : program_{program}, slowdown_{slowdown}, devices_{program.scenario().devices} {}

    Shares run() {
        const std::size_t processors = program_.scenario().platform.devices.size();
        Shares by_speed(processors, 0.0);
        for (const DeviceId device : devices_) {
            Shares alone(processors, 0.0);
            alone[device] = 1;
            by_speed[device] = 1 / consider(alone).busy[device].value();
        }
        level(by_speed);
        for (double step = 0.25; step > finest_step; step /= 2) {
            while (trade(step)) {
            }
        }
        return best_;
    }

private:
    Estimate consider(const Shares& shares) {
        Estimate result = estimate(program_, shares, slowdown_);
        if (best_.empty() || result.time < best_time_) {
            best_ = shares;
            best_time_ = result.time;
        }
        return result;
    }

    /// Moves towards equal busy times, which is the answer for a program of one kernel.
    void level(Shares shares) {
        for (int round = 0; round < levelling_rounds; ++round) {
            normalise(shares);
            const Estimate result = consider(shares);
            for (const DeviceId device : devices_) {
                if (result.busy[device] > Seconds{}) shares[device] *= result.time / result.busy[device];
            }
        }
    }

    /// Tries handing `step` of the range from each device to each other; true if that helped.
    bool trade(double step) {
        const Seconds before = best_time_;
        for (const DeviceId giver : devices_) {
            for (const DeviceId taker : devices_) {
                if (giver == taker || best_[giver] == 0) continue;
                Shares shares = best_;
                const double moved = std::min(step, shares[giver]);
                shares[giver] -= moved;
                shares[taker] += moved;
                consider(shares);
            }
        }
        return best_time_ < before * (1 - finest_step);
    }

    const Program& program_;
    const PerDevice<double>& slowdown_;
    const std::vector<DeviceId>& devices_;
    Shares best_;
    Seconds best_time_;
};

}  // namespace

Estimate estimate(const Program& program, const Shares& shares, const PerDevice<double>& slowdown) {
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
            const Job job = program.job(launch, device, ranges[device], scenario.layout);
            const Seconds time = program.undisturbed_time(device, job) * (slowdown.empty() ? 1 : slowdown[device]);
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

Shares estimate_best_shares(const Program& program, const PerDevice<double>& slowdown) {
    return ShareSearch{program, slowdown}.run();
}

}  // namespace soctwin
