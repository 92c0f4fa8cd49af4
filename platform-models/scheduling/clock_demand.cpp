#include "platform-models/scheduling/clock_demand.hpp"

#include "platform-models/scheduling/capacity.hpp"

namespace soctwin {
namespace {

/// Idle cores have no tick. Linux brings their utilization up to date this often.
constexpr Seconds idle_update = milliseconds(32);

double demand_of(const RunQueues::Core& core) {
    return core.is_online ? wanted_capacity(core.estimated_utilization(), core.clamp) / core.capacity.full : 0;
}

}  // namespace

double clock_demand(const RunQueues& queues, const CoreSet& cores) {
    double most = 0;
    for (const CoreId id : cores) most = std::max(most, demand_of(queues.cores()[id]));
    return std::min(most, 1.0);
}

Seconds next_demand_review(const RunQueues& queues, const CoreSet& cores, DemandBand band, Seconds tick) {
    // Of the cores that are heading out of the band, the one with the highest utilization decides.
    const RunQueues::Core* rising = nullptr;
    const RunQueues::Core* falling = nullptr;
    const auto keep_higher = [](const RunQueues::Core*& kept, const RunQueues::Core& core) {
        if (kept == nullptr || core.utilization / core.capacity.full > kept->utilization / kept->capacity.full)
            kept = &core;
    };
    bool may_fall = band.low > 0;
    bool is_any_busy = false;
    for (const CoreId id : cores) {
        const RunQueues::Core& core = queues.cores()[id];
        const bool is_above_low = demand_of(core) > band.low;
        if (core.threads == 0) {
            if (is_above_low) keep_higher(falling, core);
            continue;
        }
        is_any_busy = true;
        may_fall = may_fall && !is_above_low;
        if (band.high < 1 && core.clamp.most > band.high * core.capacity.full) keep_higher(rising, core);
    }
    const auto level = [](const RunQueues::Core& core, double share) {
        return share * core.capacity.full / capacity_headroom;
    };
    Seconds wait = never;
    if (rising != nullptr) wait = RunQueues::time_to_rise(*rising, rising->utilization, level(*rising, band.high));
    if (may_fall)
        wait = std::min(wait, falling ? RunQueues::time_to_fall(*falling, level(*falling, band.low)) : Seconds{});
    return next_multiple(is_any_busy ? tick : idle_update, queues.time(), wait);
}

}  // namespace soctwin
