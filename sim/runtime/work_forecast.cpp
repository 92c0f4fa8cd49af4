#include "sim/runtime/work_forecast.hpp"

#include <algorithm>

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

/// The paces of the devices in `parts_`, while they all work on that launch.
const PerDevice<WorkForecast::Pace>& WorkForecast::paces(std::size_t launch) {
    std::uint64_t key = std::uint64_t{launch} << most_devices;
    for (const OpenPart& part : parts_) key |= std::uint64_t{1} << part.device.index();
    PerDevice<Pace>& found = paces_[key];
    if (!found.empty()) return found;
    PerDevice<BusLoad> loads(platform_.devices.size());
    for (const OpenPart& part : parts_) {
        loads[part.device] = {&program_.cost(launch, part.device), frequency_of(part.device),
                              static_cast<double>(platform_.devices[part.device].cores)};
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
        const Job job = program_.job(launch, device, ranges[device], program_.layout(launch));
        const double waves = std::max(job.full_waves + (job.last_wave_cores > 0 ? job.last_wave : 0), least_waves);
        const double groups = job.full_waves * static_cast<double>(platform_.devices[device].cores) +
                              job.last_wave * static_cast<double>(job.last_wave_cores);
        parts_.push_back({device, waves, groups / waves, job.latency.value(), slowdown.empty() ? 1 : slowdown[device]});
    }
}

/// What moves depends mostly on which devices take part, so it is worked out once for each set of them, at even shares.
double WorkForecast::transfer_s(std::size_t launch) {
    if (parts_.size() < 2 || !program_.transfers().are_possible()) return 0;
    std::uint64_t key = 0;
    for (const OpenPart& part : parts_) key |= std::uint64_t{1} << part.device.index();
    std::vector<double>& times_s = transfers_s_[key];
    if (!times_s.empty()) return times_s[launch];
    Shares even(platform_.devices.size());
    for (const OpenPart& part : parts_) even[part.device] = 1 / static_cast<double>(parts_.size());
    std::vector<LaunchDeal> deals;
    deals.reserve(scenario().workload.launches.size());
    for (std::size_t each = 0; each < scenario().workload.launches.size(); ++each)
        deals.push_back({program_.ranges(each, even), program_.layout(each)});
    for (const std::vector<TransferJob>& jobs : program_.transfers().before_launches(deals)) {
        double& time_s = times_s.emplace_back();
        for (const TransferJob& moved : jobs) time_s += program_.host_time(moved.job).value();
    }
    return times_s[launch];
}

/// The parts start together. Each one that ends leaves more of the bus to the others.
void WorkForecast::add_launch(LaunchRuns launch, Work& work) {
    const auto on_host_s = [&](const Job& job) {
        return job.is_empty() ? 0 : job.last_wave * job.cost->executing(frequency_of(*platform_.runtime.host)).value();
    };
    const double host_s = on_host_s(program_.host_job(launch.launch, parts_.size())) + transfer_s(launch.launch);
    double elapsed_s = 0;
    double end_s = on_host_s(program_.feed_job(launch.launch));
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
        work.busy_s[first->device] += launch.runs * (elapsed_s + first->latency_s);
        end_s = std::max(end_s, elapsed_s + first->latency_s);
        parts_.erase(first);
    }
    work.host_s += launch.runs * host_s;
    work.time_s += launch.runs * (end_s + host_s);
}

Work WorkForecast::of(const LaunchSet& launches, const Shares& shares, const Slowdown& slowdown) {
    Work work{platform_.devices.size()};
    for (const LaunchRuns launch : launches) {
        open_parts(launch.launch, shares, slowdown);
        add_launch(launch, work);
    }
    if (!scenario().waits_at_each_launch() && launches.size() > 1)
        work.time_s = work.host_s + *std::max_element(work.busy_s.begin(), work.busy_s.end());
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
