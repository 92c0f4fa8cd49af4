#include "sim/runtime/thread_time.hpp"

#include <algorithm>
#include <cmath>

namespace soctwin {
namespace {

double creation_cycles(const ThreadCosts& costs, double threads) {
    return threads * costs.create_cycles + std::max(0.0, threads - costs.cached_stacks) * costs.fresh_stack_cycles;
}

}  // namespace

double thread_cycles_per_item(const ThreadMapping& mapping, const ThreadCosts& costs, std::uint64_t items) {
    const auto threads = static_cast<double>(mapping.alive(items));
    if (mapping.has_thread_per_item()) return creation_cycles(costs, threads) / threads;
    return mapping.method == ThreadMapping::Method::dynamic ? costs.claim_cycles / static_cast<double>(mapping.chunk)
                                                            : 0;
}

ThreadTime thread_time(const ThreadMapping& mapping, const ThreadCosts& costs, const ThreadWork& work) {
    const auto items = static_cast<double>(work.items);
    const auto threads = static_cast<double>(mapping.alive(work.items));
    const double cores = std::min(threads, static_cast<double>(work.cores));
    const Seconds creating = creation_cycles(costs, threads) / work.clock;
    const auto one_set = [&](Seconds longest_part, Seconds all_parts) {
        return std::max(creating + longest_part, (creating + all_parts) / cores);
    };

    if (mapping.has_thread_per_item()) {
        const Seconds waking = std::ceil(items / threads) * costs.wake;
        const double left_over = std::fmod(items, threads);
        const Seconds last_creating = creation_cycles(costs, left_over) / work.clock;
        const Seconds last_set =
            left_over == 0 ? Seconds{}
                           : std::max(last_creating + work.item_time,
                                      (last_creating + left_over * work.item_time) / std::min(cores, left_over));
        return {waking + std::floor(items / threads) * one_set(work.item_time, threads * work.item_time) + last_set,
                waking};
    }
    const Seconds item = work.item_time + thread_cycles_per_item(mapping, costs, work.items) / work.clock;
    const double longest = mapping.method == ThreadMapping::Method::dynamic
                               ? std::max(items / threads, std::min(static_cast<double>(mapping.chunk), items))
                               : std::ceil(items / threads) * work.imbalance;
    return {costs.wake + one_set(longest * item, items * item), costs.wake};
}

}  // namespace soctwin
