#include "sim/runtime/thread_job.hpp"

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "sim/runtime/thread_time.hpp"

namespace soctwin {
namespace {

/// With more threads than this, the cores even the parts out anyway.
constexpr std::uint64_t most_parts_compared = 64;

double imbalance_of(const Demand& demand, Stretch stretch, std::uint64_t threads) {
    const double mean = demand.relative_cost(stretch.from, stretch.to);
    if (demand.cost_profile.empty() || mean <= 0) return 1;
    const auto parts = static_cast<double>(std::min(threads, most_parts_compared));
    const double width = (stretch.to - stretch.from) / parts;
    double heaviest = 0;
    for (double part = 0; part < parts; ++part) {
        heaviest =
            std::max(heaviest, demand.relative_cost(stretch.from + part * width, stretch.from + (part + 1) * width));
    }
    return heaviest / mean;
}

}  // namespace

Job thread_job(const Scenario& scenario, const Launch& launch, DeviceId device, std::uint64_t groups, Stretch stretch,
               const GroupCost& cost, const DramModel& dram) {
    const Device& cluster = scenario.platform.devices[device];
    const ThreadMapping& mapping = *scenario.threads;
    const ThreadCosts& costs = scenario.platform.runtime.threads;
    const std::uint64_t items = groups * launch.range.group_size();
    const std::uint64_t threads = mapping.alive(items);
    if (threads > costs.limit) {
        throw InputError{
            fmt::format("threads: {} needs {} threads at once for {} on {}, and the platform's limit is {}; use "
                        "in-the-loop or little-by-little with a smaller count",
                        name_of(mapping.method), threads, quote(launch.kernel), cluster.name, costs.limit)};
    }
    const Hertz clock = scenario.requested_frequency(device);
    const auto cores = static_cast<double>(std::min<std::uint64_t>(threads, cluster.cores));
    const Seconds group_time = 1 / dram.alone({&cost, clock, cores});
    const Seconds overhead = thread_cycles_per_item(mapping, costs, launch.range.items()) / clock;
    const Seconds item_time = (group_time / static_cast<double>(launch.range.group_size()) - overhead) *
                              launch.demand->relative_cost(stretch.from, stretch.to);
    const ThreadTime time = thread_time(
        mapping, costs, {items, item_time, cluster.cores, clock, imbalance_of(*launch.demand, stretch, threads)});

    // The job takes that long by keeping all the cores busy for a while, and fewer for the rest.
    const Seconds core_time = static_cast<double>(items) * (item_time + overhead);
    const double busy = std::clamp(core_time / (time.total - time.waking), 1.0, cores);
    const double work = core_time / group_time;
    const Seconds latency = cluster.processor().launch_latency + std::max(Seconds{}, time.total - core_time / busy);
    return Job::spread(cost, latency, cluster.cores, work, work / busy);
}

}  // namespace soctwin
