#include "sim/runtime/layer_planner.hpp"

#include <algorithm>
#include <numeric>

#include "common/layer_demand.hpp"

namespace soctwin {
namespace {

/// With more devices, a pipeline would have too many orders to try.
constexpr std::size_t most_pipeline_devices = 8;

}  // namespace

struct LayerPlanner::Way {
    /// Absent for a split, which has `shares`.
    std::optional<DeviceId> device;
    Shares shares;
    Cost cost;
    double hand_over_s = 0;
    /// Of the best plan that ends with it: the sum so far, and the way of the layer before.
    Cost sum = {};
    std::size_t before = 0;
};

LayerPlanner::LayerPlanner(const Program& program, const Task& task)
    : program_{program},
      platform_{program.scenario().platform},
      first_{task.first_launch},
      count_{task.launch_count},
      forecast_{program} {
    const DeviceId giver = platform_.host_cpu().value_or(platform_.processors.front());
    for (std::size_t layer = 0; layer < count_; ++layer) {
        const Bytes inputs = program.scenario().workload.launches[first_ + layer].layer()->inputs();
        PerDevice<double>& times_s = hand_overs_s_.emplace_back(platform_.devices.size());
        for (const DeviceId id : platform_.processors)
            times_s[id] = layer > 0 ? program.transfers().take_over(id, {{giver, inputs}}).job.latency.value() : 0;
    }
}

LayerPlanner::Cost LayerPlanner::cost_of(std::size_t layer, const ClockPoints& points, const Shares& shares) {
    forecast_.set_clocks(points);
    const Work work = forecast_.of({{first_ + layer, 1}}, shares);
    // The plans count the hand-overs themselves.
    return {work.time_s - work.host_s, std::accumulate(work.energy_j.begin(), work.energy_j.end(), 0.0)};
}

const std::vector<LayerPlanner::Cost>& LayerPlanner::costs_on(DeviceId device, const ClockPoints& points) {
    std::vector<Cost>& costs = costs_[{device, points[platform_.devices[device].clock]}];
    if (!costs.empty()) return costs;
    const Shares alone = all_on(device, platform_);
    for (std::size_t layer = 0; layer < count_; ++layer) costs.push_back(cost_of(layer, points, alone));
    return costs;
}

/// The shares are those of the devices' speeds alone. Contention may then leave little of the gain.
LayerPlanner::Way LayerPlanner::split_over(std::size_t layer, const ClockPoints& points, const DeviceSet& devices) {
    Way way{std::nullopt, Shares(platform_.devices.size()), {}};
    double rate_hz = 0;
    std::vector<std::size_t> key{layer};
    for (const DeviceId id : devices) {
        const double latency_s = platform_.devices[id].processor().layers.latency.value();
        rate_hz += way.shares[id] = 1 / std::max(costs_on(id, points)[layer].time_s - latency_s, 1e-12);
        way.hand_over_s += hand_overs_s_[layer][id];
        key.insert(key.end(), {id.index(), points[platform_.devices[id].clock]});
    }
    for (double& share : way.shares) share /= rate_hz;
    round_shares(way.shares);
    const auto [known, is_new] = split_costs_.try_emplace(std::move(key));
    if (is_new) known->second = cost_of(layer, points, way.shares);
    way.cost = known->second;
    return way;
}

/// Each device alone, and the best of the splits over the two, three or more fastest.
std::vector<LayerPlanner::Way> LayerPlanner::ways_of(std::size_t layer, const ClockPoints& points, DeviceSet devices,
                                                     Watts worth_of_time) {
    const auto is_unable = [&](DeviceId id) { return !program_.can_run(first_ + layer, id); };
    devices.erase(std::remove_if(devices.begin(), devices.end(), is_unable), devices.end());
    if (devices.empty()) devices = {program_.fallback(first_ + layer)};
    std::vector<Way> ways;
    for (const DeviceId id : devices) ways.push_back({id, {}, costs_on(id, points)[layer], hand_overs_s_[layer][id]});
    std::stable_sort(ways.begin(), ways.end(),
                     [](const Way& a, const Way& b) { return a.cost.time_s < b.cost.time_s; });
    const auto price_j = [&](const Way& way) {
        return way.cost.energy_j + worth_of_time.value() * (way.cost.time_s + way.hand_over_s);
    };
    std::optional<Way> best;
    DeviceSet fastest{*ways.front().device};
    double hand_over_s = ways.front().hand_over_s;
    // No split gains once its hand-overs take as long as the layer alone.
    for (std::size_t i = 1; i < ways.size() && (hand_over_s += ways[i].hand_over_s) < ways.front().cost.time_s; ++i) {
        fastest.push_back(*ways[i].device);
        Way split = split_over(layer, points, fastest);
        if (!best || price_j(split) < price_j(*best)) best = std::move(split);
    }
    if (best) ways.push_back(std::move(*best));
    return ways;
}

LayerPlan LayerPlanner::in_turn(const ClockPoints& points, const DeviceSet& devices, Watts worth_of_time,
                                const std::map<std::string, Shares>& pinned) {
    const auto price_j = [&](const Cost& cost) { return cost.energy_j + worth_of_time.value() * cost.time_s; };
    std::vector<std::vector<Way>> all;
    for (std::size_t layer = 0; layer < count_; ++layer) {
        const auto own = pinned.find(program_.scenario().workload.launches[first_ + layer].kernel);
        std::vector<Way> ways = own == pinned.end() ? ways_of(layer, points, devices, worth_of_time)
                                                    : std::vector{Way{std::nullopt, own->second, {}}};
        for (Way& way : ways) {
            way.sum = layer > 0 ? Cost{HUGE_VAL, HUGE_VAL} : way.cost;
            for (std::size_t before = 0; layer > 0 && before < all.back().size(); ++before) {
                const Way& earlier = all.back()[before];
                const double hand_over_s = way.device && way.device == earlier.device ? 0 : way.hand_over_s;
                const Cost sum{earlier.sum.time_s + hand_over_s + way.cost.time_s,
                               earlier.sum.energy_j + way.cost.energy_j};
                if (before > 0 && price_j(sum) >= price_j(way.sum)) continue;
                way.sum = sum;
                way.before = before;
            }
        }
        all.push_back(std::move(ways));
    }
    const Way* way = &*std::min_element(all.back().begin(), all.back().end(),
                                        [&](const Way& a, const Way& b) { return price_j(a.sum) < price_j(b.sum); });
    LayerPlan plan{std::vector<Shares>(count_), way->sum.time_s, way->sum.energy_j};
    for (std::size_t layer = count_; layer-- > 0;) {
        plan.shares[layer] = way->device ? all_on(*way->device, platform_) : way->shares;
        if (layer > 0) way = &all[layer - 1][way->before];
    }
    return plan;
}

std::vector<double> LayerPlanner::running_times_s(DeviceId device, const ClockPoints& points) {
    std::vector<double> times_s{0};
    for (std::size_t layer = 0; layer < count_; ++layer) {
        const DeviceId runner = program_.can_run(first_ + layer, device) ? device : program_.fallback(first_ + layer);
        const double hand_overs_s = runner != device ? hand_overs_s_[layer][runner] + hand_overs_s_[layer][device] : 0;
        times_s.push_back(times_s.back() + costs_on(runner, points)[layer].time_s + hand_overs_s);
    }
    return times_s;
}

/// For a given period, each set of devices reaches furthest if its last one takes as many layers as it can.
LayerPlan LayerPlanner::pipeline(const ClockPoints& points, const DeviceSet& devices, std::size_t stages) {
    std::vector<std::pair<std::vector<double>, DeviceId>> lanes;
    for (const DeviceId id : devices) lanes.emplace_back(running_times_s(id, points), id);
    std::stable_sort(lanes.begin(), lanes.end(),
                     [](const auto& a, const auto& b) { return a.first.back() < b.first.back(); });
    lanes.resize(std::min({lanes.size(), stages, most_pipeline_devices}));
    // By set of lanes: how many layers they get through, and the lane that comes last.
    std::vector<std::pair<std::size_t, std::size_t>> reach(std::size_t{1} << lanes.size());
    const auto is_enough = [&](double period_s) {
        for (std::size_t set = 1; set < reach.size(); ++set) {
            reach[set] = {};
            for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
                if ((set >> lane & 1U) == 0) continue;
                const auto& [times_s, device] = lanes[lane];
                const std::size_t from = reach[set ^ (std::size_t{1} << lane)].first;
                const double until_s =
                    times_s[from] + std::max(period_s - (from < count_ ? hand_overs_s_[from][device] : 0), 0.0);
                const auto end = static_cast<std::size_t>(std::upper_bound(times_s.begin(), times_s.end(), until_s) -
                                                          times_s.begin() - 1);
                reach[set] = std::max(reach[set], {end, lane});
            }
        }
        return reach.back().first == count_;
    };
    constexpr double precision = 1.002;
    double period_s = lanes.front().first.back();
    for (double too_short_s = 0; period_s > precision * too_short_s;) {
        const double middle_s = (period_s + too_short_s) / 2;
        (is_enough(middle_s) ? period_s : too_short_s) = middle_s;
    }
    is_enough(period_s);
    LayerPlan plan{std::vector<Shares>(count_), period_s, 0};
    for (std::size_t set = reach.size() - 1; set > 0;) {
        const auto [end, lane] = reach[set];
        set ^= std::size_t{1} << lane;
        for (std::size_t layer = reach[set].first; layer < end; ++layer) {
            const DeviceId runner = program_.can_run(first_ + layer, lanes[lane].second)
                                        ? lanes[lane].second
                                        : program_.fallback(first_ + layer);
            plan.shares[layer] = all_on(runner, platform_);
            plan.energy_j += costs_on(runner, points)[layer].energy_j;
        }
    }
    return plan;
}

std::vector<Shares> fastest_mapping(const Program& program, const Task& task, bool follows_mapping) {
    const Scenario& scenario = program.scenario();
    if (scenario.workload.launches[task.first_launch].layer() == nullptr) return {};
    // So high that energy only breaks ties.
    constexpr Watts worth_of_time{1e6};
    return LayerPlanner{program, task}
        .in_turn(scenario.conditions.requested_points, scenario.devices, worth_of_time,
                 follows_mapping ? scenario.kernel_shares : std::map<std::string, Shares>{})
        .shares;
}

}  // namespace soctwin
