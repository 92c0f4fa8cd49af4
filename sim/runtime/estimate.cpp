#include "sim/runtime/estimate.hpp"

#include <numeric>

namespace soctwin {
namespace {

constexpr int levelling_rounds = 12;
constexpr double finest_step = 1e-5;

void normalise(std::vector<double>& shares) {
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share /= sum;
}

class ShareSearch {
public:
    ShareSearch(const Program& program, const std::vector<double>& slowdown)
        : program_{program}, slowdown_{slowdown}, devices_{program.scenario().devices} {}

    std::vector<double> run() {
        const std::size_t processors = program_.scenario().platform.processor_count();
        std::vector<double> by_speed(processors, 0.0);
        for (const std::size_t device : devices_) {
            std::vector<double> alone(processors, 0.0);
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
    Estimate consider(const std::vector<double>& shares) {
        Estimate result = estimate(program_, shares, slowdown_);
        if (best_.empty() || result.time < best_time_) {
            best_ = shares;
            best_time_ = result.time;
        }
        return result;
    }

    /// Moves towards equal busy times, which is the answer for a program of one kernel.
    void level(std::vector<double> shares) {
        for (int round = 0; round < levelling_rounds; ++round) {
            normalise(shares);
            const Estimate result = consider(shares);
            for (const std::size_t device : devices_) {
                if (result.busy[device] > Seconds{}) shares[device] *= result.time / result.busy[device];
            }
        }
    }

    /// Tries handing `step` of the range from each device to each other; true if that helped.
    bool trade(double step) {
        const Seconds before = best_time_;
        for (const std::size_t giver : devices_) {
            for (const std::size_t taker : devices_) {
                if (giver == taker || best_[giver] == 0) continue;
                std::vector<double> shares = best_;
                const double moved = std::min(step, shares[giver]);
                shares[giver] -= moved;
                shares[taker] += moved;
                consider(shares);
            }
        }
        return best_time_ < before * (1 - finest_step);
    }

    const Program& program_;
    const std::vector<double>& slowdown_;
    const std::vector<std::size_t>& devices_;
    std::vector<double> best_;
    Seconds best_time_;
};

}  // namespace

Estimate estimate(const Program& program, const std::vector<double>& shares, const std::vector<double>& slowdown) {
    const Scenario& scenario = program.scenario();
    const auto iterations = static_cast<double>(scenario.workload.iterations);
    Estimate result{{}, std::vector<Seconds>(shares.size()), {}};
    for (std::size_t launch = 0; launch < scenario.workload.launches.size(); ++launch) {
        const Launch& launched = scenario.workload.launches[launch];
        const std::vector<GroupRange> ranges = program.ranges(launch, scenario.shares_of(launched, shares));
        std::vector<Seconds>& busy = result.busy_by_launch.emplace_back(shares.size());
        Seconds longest;
        std::size_t used = 0;
        for (std::size_t device = 0; device < ranges.size(); ++device) {
            if (ranges[device].count == 0) continue;
            ++used;
            const Job job = program.job(launch, device, ranges[device], scenario.layout);
            const Seconds time = program.undisturbed_time(device, job) * (slowdown.empty() ? 1 : slowdown[device]);
            busy[device] = time * iterations;
            result.busy[device] += busy[device];
            longest = std::max(longest, time);
        }
        const std::size_t host = scenario.platform.runtime.host.value_or(0);
        result.time += (longest + program.undisturbed_time(host, program.host_job(launch, used))) * iterations;
    }
    return result;
}

std::vector<double> estimate_best_shares(const Program& program, const std::vector<double>& slowdown) {
    return ShareSearch{program, slowdown}.run();
}

}  // namespace soctwin
