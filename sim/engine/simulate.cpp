#include "sim/engine/simulate.hpp"

#include <cmath>

#include "sim/runtime/estimate.hpp"

namespace soctwin {
namespace {

constexpr int most_balancing_runs = 6;

/// Each run shows how much heat and contention slow each device, which the next estimate allows for.
Shares balance(const std::shared_ptr<const Program>& program) {
    const Platform& platform = program->scenario().platform;
    const auto run = [&](const Shares& shares) {
        return Simulation{{program, {SplitMethod::shares, shares}}}.finish();
    };
    Shares shares = estimate_best_shares(*program);
    PerDevice<double> slowdown(shares.size(), 1.0);
    Shares best = shares;
    double best_s = HUGE_VAL;
    for (int round = 0; round < most_balancing_runs; ++round) {
        const Result result = run(shares);
        if (!result.is_finished()) return best;
        if (result.time_s < best_s) std::tie(best, best_s) = std::pair{shares, result.time_s};
        const Estimate undisturbed = estimate(*program, shares);
        for (const DeviceId id : platform.processors) {
            if (undisturbed.busy[id] > Seconds{})
                slowdown[id] = result.devices.at(platform.devices[id].name).kernel_s / undisturbed.busy[id].value();
        }
        shares = estimate_best_shares(*program, slowdown);
        if (estimate(*program, shares, slowdown).time.value() > 0.999 * result.time_s) break;
    }
    // One device may starve another on the bus, so that any split is worse than the other alone.
    for (const DeviceId device : program->scenario().devices) {
        const Shares alone = all_on(device, platform);
        if (estimate(*program, alone).time.value() > 0.99 * best_s) continue;
        const Result result = run(alone);
        if (result.time_s < best_s) std::tie(best, best_s) = std::pair{alone, result.time_s};
    }
    return best;
}

}  // namespace

CommandGraph lower(const Scenario& scenario) {
    const auto program = std::make_shared<const Program>(scenario);
    if (scenario.workload.graph || scenario.split.method != SplitMethod::balanced) return {program, scenario.split};
    return {program, {SplitMethod::shares, balance(program)}};
}

}  // namespace soctwin
