#include "sim/runtime/work_forecast.hpp"

#include <algorithm>
#include <utility>

namespace soctwin {
namespace {

/// A device that is slowed contends for longer, so the factors depend on each other. They settle in this many rounds.
constexpr int learning_rounds = 3;
/// A part with no work at all still has to end.
constexpr double least_waves = 1e-12;

}  // namespace

void Work::add(const Work& other, double factor) {
    time_s += factor * other.time_s;
    host_s += factor * other.host_s;
    feed_s += factor * other.feed_s;
    for (const DeviceId device : busy_s.ids()) {
        busy_s[device] += factor * other.busy_s[device];
        energy_j[device] += factor * other.energy_j[device];
    }
}

WorkForecast::WorkForecast(const Program& program)
    : program_{program},
      platform_{program.scenario().platform},
      memories_{platform_, program.scenario().conditions.requested_points} {
    set_clocks(program.scenario().conditions.requested_points);
}

void WorkForecast::set_clocks(const ClockPoints& points) {
    if (points == points_) return;
    points_ = points;
    paces_.clear();
    memories_.set_clocks(points);
    powers_ = {};
    for (const Device& device : platform_.devices)
        powers_.add({device, platform_.clocks[device.clock], points[device.clock]});
}

Hertz WorkForecast::frequency_of(DeviceId device) const {
    return platform_.clock_of(device).points[points_[platform_.devices[device].clock]].frequency;
}

/// Tells a launch and the devices in `parts_` from any others.
std::uint64_t WorkForecast::key_of(std::size_t launch) const {
    std::uint64_t key = std::uint64_t{launch} << most_devices;
    for (const OpenPart& part : parts_) key |= std::uint64_t{1} << part.device.index();
    return key;
}

/// The paces of the devices in `parts_`, while they all work on that launch.
const PerDevice<WorkForecast::Pace>& WorkForecast::paces(std::size_t launch) {
    const bool has_tail = std::any_of(parts_.begin(), parts_.end(), [&](const OpenPart& part) {
        return part.cores != platform_.devices[part.device].cores;
    });
    PerDevice<Pace>& found = has_tail ? paces_in_tail_ : paces_[key_of(launch)];
    if (!has_tail && !found.empty()) return found;
    PerDevice<BusLoad> loads(platform_.devices.size());
    for (const OpenPart& part : parts_) {
        loads[part.device] = {&program_.cost(launch, part.device), frequency_of(part.device),
                              static_cast<double>(part.cores)};
    }
    const PerDevice<Hertz> rates = memories_.share(loads);
    found = PerDevice<Pace>(loads.size());
    for (const OpenPart& part : parts_) {
        const Hertz rate = rates[part.device];
        if (rate == Hertz{}) continue;
        const Device& device = platform_.devices[part.device];
        const BusLoad& load = loads[part.device];
        const double activity =
            core_activity(device.power, load.cost->issuing(load.clock) * rate) * load.cost->switching;
        const JoulesPerByte per_byte = powers_[platform_.memories[device.processor().attached_to]].per_byte();
        found[part.device] = {
            rate.value(), (powers_[part.device].switching(activity) / rate + load.cost->traffic * per_byte).value()};
    }
    return found;
}

void WorkForecast::open_parts(std::size_t launch, const Shares& shares, const Slowdown& slowdown) {
    const PerDevice<GroupRange> ranges = program_.ranges(launch, shares);
    for (const DeviceId device : platform_.processors) {
        if (ranges[device].count == 0) continue;
        const Job job = program_.job(launch, device, ranges);
        const std::size_t cores = job.cores > 0 ? job.cores : platform_.devices[device].cores;
        // A last wave of usual length is too short for its smaller load on the bus to matter.
        const bool has_tail = job.last_wave_cores > 0 && job.last_wave_cores < cores && job.last_wave > 1;
        const double last_wave = job.last_wave_cores > 0 && !has_tail ? job.last_wave : 0;
        const double waves = std::max(job.full_waves + last_wave, least_waves);
        const double groups =
            job.full_waves * static_cast<double>(cores) + last_wave * static_cast<double>(job.last_wave_cores);
        parts_.push_back({device, cores, waves, groups / waves, job.latency.value(),
                          slowdown.empty() ? 1 : slowdown[device], job.last_wave_cores, has_tail ? job.last_wave : 0});
    }
}

/// What moves depends mostly on which devices take part, so it is worked out once for each set of them, at even shares.
double WorkForecast::transfer_s(std::size_t launch) {
    if (parts_.size() < 2 || !program_.transfers().are_possible(launch)) return 0;
    const Workload& workload = scenario().workload_of(launch);
    std::size_t first = launch;
    while (first > 0 && &scenario().workload_of(first - 1) == &workload) --first;
    const std::size_t end = std::min(first + workload.launches.size(), scenario().workload.launches.size());
    if (launch >= end) return 0;
    std::vector<double>& times_s = transfers_s_[key_of(first)];
    if (!times_s.empty()) return times_s[launch - first];
    Shares even(platform_.devices.size());
    for (const OpenPart& part : parts_) even[part.device] = 1 / static_cast<double>(parts_.size());
    std::vector<LaunchDeal> deals;
    for (std::size_t each = first; each < end && &scenario().workload_of(each) == &workload; ++each)
        deals.push_back({program_.ranges(each, even), program_.layout(each)});
    for (const std::vector<TransferJob>& jobs : program_.transfers().before_launches(first, deals)) {
        double& time_s = times_s.emplace_back();
        for (const TransferJob& moved : jobs) time_s += program_.time_of(moved).value();
    }
    return times_s[launch - first];
}

/// The parts start together. Each one that ends leaves more of the bus to the others.
void WorkForecast::add_launch(LaunchRuns launch, Work& work) {
    const auto on_host_s = [&](const Job& job) {
        return job.is_empty() ? 0 : job.last_wave * job.cost->executing(frequency_of(*platform_.runtime.host)).value();
    };
    const double host_s = on_host_s(program_.host_job(launch.launch, parts_.size())) + transfer_s(launch.launch);
    double elapsed_s = 0;
    double end_s = on_host_s(program_.feed_job(launch.launch));
    work.feed_s += launch.runs * end_s;
    while (!parts_.empty()) {
        const PerDevice<Pace>& pace = paces(launch.launch);
        const auto time_left_s = [&](const OpenPart& part) {
            return part.waves_left * part.slowdown / pace[part.device].waves_per_s;
        };
        const auto ends_sooner = [&](const OpenPart& a, const OpenPart& b) { return time_left_s(a) < time_left_s(b); };
        const auto first = std::min_element(parts_.begin(), parts_.end(), ends_sooner);
        const double step_s = time_left_s(*first);
        for (OpenPart& part : parts_) {
            const double waves = step_s * pace[part.device].waves_per_s / part.slowdown;
            part.waves_left -= waves;
            work.energy_j[part.device] += launch.runs * waves * part.groups_per_wave * pace[part.device].group_j;
        }
        elapsed_s += step_s;
        if (first->tail_waves > 0) {
            first->cores = first->tail_cores;
            first->groups_per_wave = static_cast<double>(first->cores);
            first->waves_left = std::exchange(first->tail_waves, 0);
            continue;
        }
        work.busy_s[first->device] += launch.runs * (elapsed_s + first->latency_s);
        end_s = std::max(end_s, elapsed_s + first->latency_s);
        parts_.erase(first);
    }
    work.host_s += launch.runs * host_s;
    work.time_s += launch.runs * (end_s + host_s);
}

/// Each launch bears an equal part of its workload's other commands, none of which is taken to overlap it.
void WorkForecast::add_commands(const LaunchSet& launches, const Shares& shares, Work& work) const {
    for (auto launch = launches.begin(); launch != launches.end();) {
        const std::size_t first = launch->launch;
        const HostProgram* commands = scenario().workload_of(first).host_program.get();
        double runs = 0;
        for (; launch != launches.end() && scenario().workload_of(launch->launch).host_program.get() == commands;
             ++launch)
            runs += launch->runs;
        if (commands == nullptr) continue;
        const Seconds working = commands->host_cycles / frequency_of(*platform_.runtime.host);
        const double host_s =
            runs / commands->launches_run * (working + commands->sleep + program_.time_in_moves(first, shares)).value();
        work.host_s += host_s;
        work.time_s += host_s;
    }
}

Work WorkForecast::of(const LaunchSet& launches, const Shares& shares, const Slowdown& slowdown) {
    Work work{platform_.devices.size()};
    add_commands(launches, shares, work);
    for (auto launch = launches.begin(); launch != launches.end();) {
        if (scenario().waits_after(launch->launch)) {
            open_parts(launch->launch, shares, slowdown);
            add_launch(*launch++, work);
            continue;
        }
        const Workload* const workload = &scenario().workload_of(launch->launch);
        Work unbroken{platform_.devices.size()};
        for (; launch != launches.end() && &scenario().workload_of(launch->launch) == workload; ++launch) {
            open_parts(launch->launch, shares, slowdown);
            add_launch(*launch, unbroken);
        }
        const double busiest_s = *std::max_element(unbroken.busy_s.begin(), unbroken.busy_s.end());
        unbroken.time_s = unbroken.host_s + std::max(busiest_s, unbroken.feed_s);
        work.add(unbroken);
    }
    return work;
}

Slowdown learn_slowdown(const PerDevice<double>& busy_s, const std::function<Work(const Slowdown&)>& work_with) {
    Slowdown slowdown(busy_s.size(), 1.0);
    for (int round = 0; round < learning_rounds; ++round) {
        const Work work = work_with(slowdown);
        for (const DeviceId device : busy_s.ids()) {
            if (work.busy_s[device] > 0 && busy_s[device] > 0) slowdown[device] *= busy_s[device] / work.busy_s[device];
        }
    }
    return slowdown;
}

}  // namespace soctwin
