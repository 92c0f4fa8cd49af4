#include "sim/runtime/thread_plans.hpp"

#include <fmt/core.h>

#include <numeric>

#include "common/cluster_names.hpp"
#include "common/text/strings.hpp"
#include "platform-models/description/cpu_cores.hpp"
#include "platform-models/memory/memory_system.hpp"
#include "sim/scenario/cpu_scheduling.hpp"

namespace soctwin {
namespace {

using yaml::Value;

constexpr yaml::Range plausible_ipc{1e-3, 100};

std::string key_of(const ThreadProgram& program) { return "programs." + program.name; }

CoreSet allowed_cores(const ThreadProgram& program, const Platform& platform) {
    if (cpu_clusters(platform).empty())
        throw InputError{program.place, quote(program.name) + " needs a CPU, and the platform has none"};
    return program.cpus ? read_cores(Value{*program.cpus, key_of(program) + ".cpus"}, platform)
                        : cores_of(platform, cpu_clusters(platform));
}

bool shares(const Device& device, const SharedCache& cache) {
    const std::vector<SharedCache>& own = device.processor().memory.shared;
    return std::any_of(own.begin(), own.end(), [&](const SharedCache& each) { return each.name == cache.name; });
}

/// Over all of its threads and repeats.
Bytes traffic_of(const ThreadProgram& program) {
    Bytes sum;
    for (const Phase& phase : program.phases)
        sum += static_cast<double>(phase.threads * phase.repeat) * phase.dram_bytes;
    return static_cast<double>(program.repeat) * sum;
}

/// By program. It is 0 for one that has no traffic, or that runs on no cluster that shares the cache.
std::vector<Bytes> footprints_in(const Scenario& scenario, const SharedCache& cache) {
    const Platform& platform = scenario.platform;
    const PerCore<LogicalCpu> cpus = logical_cpus(platform);
    const auto is_behind_it = [&](CoreId core) { return shares(platform.devices[cpus[core].cluster], cache); };
    std::vector<Bytes> footprints;
    for (const ThreadProgram& program : scenario.workload.programs) {
        const bool has_one = program.footprint > Bytes{} && traffic_of(program) > Bytes{};
        const CoreSet cores = has_one ? allowed_cores(program, platform) : CoreSet{};
        footprints.push_back(std::any_of(cores.begin(), cores.end(), is_behind_it) ? program.footprint : Bytes{});
    }
    return footprints;
}

/// The sum without those that `after` puts before or behind that program. Each comes after those that it waits for.
Bytes footprints_beside(const std::vector<ThreadProgram>& programs, const std::vector<Bytes>& footprints,
                        std::size_t own) {
    std::vector<bool> is_ordered(programs.size());
    is_ordered[own] = true;
    for (std::size_t later = own + 1; later < programs.size(); ++later) {
        for (const std::size_t earlier : programs[later].after)
            is_ordered[later] = is_ordered[later] || is_ordered[earlier];
    }
    for (std::size_t later = own; later > 0; --later) {
        for (const std::size_t earlier : programs[later].after)
            is_ordered[earlier] = is_ordered[earlier] || is_ordered[later];
    }
    Bytes sum;
    for (std::size_t i = 0; i < programs.size(); ++i) sum += i == own || !is_ordered[i] ? footprints[i] : Bytes{};
    return sum;
}

bool has_kernels_in(const Scenario& scenario, const SharedCache& cache) {
    const Workload& workload = scenario.workload;
    const auto may_run_kernels = [&](DeviceId id) {
        const bool is_used = scenario.split.shares.empty() || workload.graph
                                 ? std::count(scenario.devices.begin(), scenario.devices.end(), id) > 0
                                 : scenario.split.shares[id] > 0;
        return is_used && shares(scenario.platform.devices[id], cache);
    };
    const std::vector<DeviceId>& all = scenario.platform.processors;
    return workload.has_kernels() && std::any_of(all.begin(), all.end(), may_run_kernels);
}

/// Per cluster; 0 where the phase states none.
PerDevice<double> read_ipc(const ThreadProgram& program, const Phase& phase, const Platform& platform) {
    if (!phase.ipc) return PerDevice<double>(platform.devices.size(), 0.0);
    const auto index = static_cast<std::size_t>(&phase - program.phases.data());
    const Value stated{*phase.ipc, fmt::format("{}.phases.{}.ipc", key_of(program), index)};
    if (!stated.is_map()) return PerDevice<double>(platform.devices.size(), stated.number(plausible_ipc));
    const std::vector<DeviceId> clusters = cpu_clusters(platform);
    std::vector<std::string> names(clusters.size());
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = platform.devices[clusters[i]].name;
    PerDevice<double> ipc(platform.devices.size(), 0.0);
    for (const Value& entry : stated.entries())
        ipc[clusters[entry.key_among(names, "cluster")]] = entry.number(plausible_ipc);
    // A second cluster of the same cores, such as `big-b`, runs the code as the first does.
    const auto rate_of = [&](DeviceId id) {
        return std::get<Cpu>(platform.devices[id].model).core.instructions_per_cycle;
    };
    for (const DeviceId id : clusters) {
        for (const DeviceId other : clusters) {
            const double ratio = full_capacity(platform, id) / full_capacity(platform, other);
            if (ipc[id] == 0 && rate_of(id) == rate_of(other) && std::max(ratio, 1 / ratio) <= same_capacity)
                ipc[id] = ipc[other];
        }
    }
    return ipc;
}

/// The largest x from 0 to 1 for which `fits` holds, if it holds for all smaller ones.
template <typename Fits>
double largest_share(const Fits& fits) {
    if (fits(1.0)) return 1;
    constexpr int halvings = 30;
    double low = 0;
    for (int i = 1; i <= halvings; ++i) low += fits(low + std::ldexp(1, -i)) ? std::ldexp(1, -i) : 0;
    return low;
}

struct OwnWork {
    double cycles;
    Bytes traffic;
};

/// Takes out of a measurement the stalls that the twin will add again. Some counters also count what an outer cache
/// served, so traffic that could not have passed the DRAM in that time is cut.
OwnWork without_stalls(const Phase& phase, const Cpu& cluster, const DramModel& dram) {
    constexpr double least_executing = 0.1;
    const MeasuredPhase& measured = *phase.measured;
    const auto fits = [&](OwnWork work) {
        const GroupCost cost = thread_cost(cluster, {1, work.traffic / work.cycles, phase.scattered});
        return work.cycles / dram.alone({&cost, measured.clock, 1}) <= measured.cycles / measured.clock * (1 + 1e-12);
    };
    const Bytes traffic = phase.dram_bytes * largest_share([&](double share) {
                              return fits({least_executing * measured.cycles, share * phase.dram_bytes});
                          });
    const double executing = largest_share([&](double share) { return fits({share * measured.cycles, traffic}); });
    return {std::max(executing, least_executing) * measured.cycles, traffic};
}

}  // namespace

Bytes kept_from_kernels(const Scenario& scenario, const SharedCache& cache) {
    if (!has_kernels_in(scenario, cache)) return {};
    const std::vector<Bytes> footprints = footprints_in(scenario, cache);
    return std::min(std::accumulate(footprints.begin(), footprints.end(), Bytes{}), cache.cache.size / 2);
}

ThreadPlans::ThreadPlans(const Scenario& scenario) : scenario_{scenario} {
    if (scenario.workload.programs.empty()) return;
    const Platform& platform = scenario.platform;
    for (const ThreadProgram& program : scenario.workload.programs) {
        const Clamp clamp{program.least_utilization, program.most_utilization};
        ThreadPlan& plan = plans_.emplace_back(
            ThreadPlan{&program, {allowed_cores(program, platform), weight_of_nice(program.nice), clamp}});
        if (!stays_online(scenario, plan.attributes.cores)) {
            throw InputError{program.place, fmt::format("'offline' takes every core of {}; leave one online, or allow "
                                                        "more in its 'cpus'",
                                                        quote(program.name))};
        }
        const HitShares hits = hit_shares(plans_.size() - 1);
        for (const Phase& phase : program.phases)
            plan.bursts.push_back(phase.has_work() ? burst_of(program, phase, hits) : Burst{});
        for (const std::size_t earlier : program.after) plans_[earlier].followers.push_back(plans_.size() - 1);
    }
    find_groups();
    check_length();
}

ThreadPlans::HitShares ThreadPlans::hit_shares(std::size_t index) {
    const Platform& platform = scenario_.platform;
    const std::vector<ThreadProgram>& programs = scenario_.workload.programs;
    HitShares hits(platform.devices.size());
    if (programs[index].footprint == Bytes{}) return hits;
    // The first pass over the footprint misses.
    const double reused =
        scenario_.duration ? 1 : std::max(1 - programs[index].footprint / traffic_of(programs[index]), 0.0);
    for (const DeviceId cluster : cpu_clusters(platform)) {
        for (const SharedCache& cache : platform.devices[cluster].processor().memory.shared) {
            std::vector<Bytes>& footprints = footprints_[cache.name];
            if (footprints.empty()) footprints = footprints_in(scenario_, cache);
            const Bytes room = has_kernels_in(scenario_, cache) ? cache.cache.size / 2 : cache.cache.size;
            hits[cluster].push_back(reused * (room / std::max(room, footprints_beside(programs, footprints, index))));
        }
    }
    return hits;
}

const GroupCost& ThreadPlans::cost_of(DeviceId cluster, CycleDemand demand) {
    // Each step of a run takes longer for every cost that is running, so past this many they are rounded by up to 1 %.
    constexpr std::size_t most_exact_costs = 200;
    constexpr double steps_per_doubling = 35;
    const auto rounded = [&](double value) {
        const bool is_exact = costs_.size() < most_exact_costs || value == 0;
        return is_exact ? value : std::exp2(std::round(std::log2(value) * steps_per_doubling) / steps_per_doubling);
    };
    demand.issuing = rounded(demand.issuing);
    demand.traffic = Bytes{rounded(demand.traffic.value())};
    std::vector<double> key{demand.issuing, demand.traffic.value(), demand.scattered, demand.switching};
    for (double& share : demand.hit_shares) key.push_back(share = rounded(share));
    const Cpu& cpu = std::get<Cpu>(scenario_.platform.devices[cluster].model);
    return costs_.try_emplace({cluster, std::move(key)}, thread_cost(cpu, demand)).first->second;
}

Burst ThreadPlans::burst_of(const ThreadProgram& program, const Phase& phase, const HitShares& hits) {
    const Platform& platform = scenario_.platform;
    const PerDevice<double> stated_ipc = read_ipc(program, phase, platform);
    Burst burst(platform.devices.size());
    for (const DeviceId id : cpu_clusters(platform)) {
        const Cpu& cluster = std::get<Cpu>(platform.devices[id].model);
        const double own_ipc = cluster.core.instructions_per_cycle;
        double ipc = stated_ipc[id] > 0 ? stated_ipc[id] : own_ipc;
        OwnWork work{phase.cycles + phase.instructions / ipc, phase.dram_bytes};
        if (phase.measured && phase.measured->cluster == platform.devices[id].name && stated_ipc[id] == 0) {
            work = without_stalls(phase, cluster, dram_model_of(platform, cluster.attached_to));
            ipc = phase.instructions / work.cycles;
        }
        const CycleDemand demand{ipc / own_ipc, work.traffic / work.cycles, phase.scattered, phase.activity, hits[id]};
        burst[id] = {&cost_of(id, demand), work.cycles};
    }
    return burst;
}

void ThreadPlans::find_groups() {
    std::vector<bool> is_found(plans_.size());
    for (std::size_t first = 0; first < plans_.size(); ++first) {
        for (std::vector<std::size_t> open{first}; !open.empty();) {
            ThreadPlan& plan = plans_[open.back()];
            const bool is_new = !is_found[open.back()];
            is_found[open.back()] = true;
            open.pop_back();
            if (!is_new) continue;
            plan.group = first;
            open.insert(open.end(), plan.followers.begin(), plan.followers.end());
            open.insert(open.end(), plan.program->after.begin(), plan.program->after.end());
        }
    }
}

/// Each thread is taken to have the fastest of its cores at the top clock, and the bus to itself.
void ThreadPlans::check_length() {
    const Platform& platform = scenario_.platform;
    const PerCore<LogicalCpu> cpus = logical_cpus(platform);
    std::vector<Seconds> ends;
    std::vector<Seconds> group_times(plans_.size());
    std::vector<double> group_phases(plans_.size());
    for (const ThreadPlan& plan : plans_) {
        const ThreadProgram& program = *plan.program;
        Seconds alone;
        Seconds all_work;
        // Without a barrier, the threads that sit out some phases go round faster.
        Seconds last_thread;
        bool has_barrier = false;
        double phases = 0;
        for (std::size_t i = 0; i < program.phases.size(); ++i) {
            const Phase& phase = program.phases[i];
            Seconds work = phase.has_work() ? Seconds{HUGE_VAL} : Seconds{};
            for (const CoreId core : phase.has_work() ? plan.attributes.cores : CoreSet{}) {
                const DeviceId cluster = cpus[core].cluster;
                work =
                    std::min(work, plan.bursts[i][cluster].amount / platform.clock_of(cluster).points.back().frequency);
            }
            const auto repeat = static_cast<double>(phase.repeat);
            alone += repeat * (work + phase.sleep);
            if (phase.threads == program.threads) last_thread += repeat * (work + phase.sleep);
            has_barrier = has_barrier || phase.has_barrier;
            all_work += repeat * static_cast<double>(phase.threads) * work;
            phases += repeat * static_cast<double>(program.threads);
        }
        const Seconds once = std::max(alone, all_work / static_cast<double>(plan.attributes.cores.size()));
        const Seconds period = std::max(once, program.period.value_or(Seconds{}));
        const auto repeat = static_cast<double>(program.repeat);
        Seconds ready;
        for (const std::size_t earlier : program.after) ready = std::max(ready, ends[earlier]);
        least_time_ = std::max(least_time_, ends.emplace_back(ready + program.start + (repeat - 1) * period + once));
        const Seconds round =
            has_barrier || last_thread == alone ? period : std::max(last_thread, program.period.value_or(Seconds{}));
        const bool is_on_its_own = program.after.empty() && plan.followers.empty();
        group_times[plan.group] = std::max(group_times[plan.group], is_on_its_own ? round : ends.back());
        group_phases[plan.group] += is_on_its_own ? phases : repeat * phases;
    }
    if (!scenario_.duration) return;
    for (std::size_t group = 0; group < plans_.size(); ++group) {
        if (group_phases[group] == 0) continue;
        const double phases = group_phases[group] * (*scenario_.duration / group_times[group]);
        if (phases <= most_phases_run) continue;
        const ThreadProgram& program = *plans_[group].program;
        throw InputError{program.place,
                         fmt::format("in {} the threads of {} could go through {:.3g} phases; the limit is {:g}, so "
                                     "make the phases longer, or the duration shorter",
                                     to_text(*scenario_.duration), quote(program.name), phases, most_phases_run)};
    }
}

}  // namespace soctwin
