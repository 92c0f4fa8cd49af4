#include <benchmark/benchmark.h>

#include <ctime>

#include "common/files/bundle.hpp"
#include "common/text/strings.hpp"
#include "sim/optimize/optimizer.hpp"

namespace soctwin {
namespace {

/// In the platform's order.
constexpr DeviceId little{0};
constexpr DeviceId big{1};
constexpr DeviceId gpu{2};
constexpr std::size_t refined_settings = 5;

struct Point {
    Setting setting;
    Score score;
};

/// The reference that the search is held against. On two devices it shares no code with it but the
/// simulator; on three it also uses the balancer.
class Exhaustive {
public:
    Exhaustive(Scenario scenario, std::vector<DeviceId> devices)
        : scenario_{std::move(scenario)}, devices_{std::move(devices)} {}

    /// Every combination of clocks. Two devices get every share in steps of 0.01; three would
    /// take hours so, and get the balanced split of each of their sets.
    void sweep(Setting setting, std::size_t depth = 0) {
        if (depth < devices_.size()) {
            const ClockId clock = scenario_.platform.devices[devices_[depth]].clock;
            for (std::size_t point = 0; point < scenario_.platform.clocks[clock].points.size(); ++point) {
                setting.points[clock] = point;
                sweep(setting, depth + 1);
            }
        } else if (devices_.size() == 2) {
            for (int percent = 0; percent <= 100; ++percent)
                add({setting.points, {0, percent / 100.0, 1 - percent / 100.0, 0, 0}});
        } else {
            add_balanced_sets(setting);
        }
    }

    /// Steps of 0.001 around the best few points.
    Score best(const Goal& goal) {
        const auto is_better = [&](const Point& a, const Point& b) { return goal.rank(a.score) < goal.rank(b.score); };
        std::sort(points_.begin(), points_.end(), is_better);
        for (std::size_t i = 0; i < refined_settings; ++i) {
            for (const DeviceId taker : devices_) {
                for (int step = -10; step <= 10 && taker != gpu; ++step) {
                    Setting near = points_[i].setting;
                    near.shares[taker] += step / 1000.0;
                    near.shares[gpu] -= step / 1000.0;
                    if (near.shares[taker] >= 0 && near.shares[gpu] >= 0) add(near);
                }
            }
        }
        return std::min_element(points_.begin(), points_.end(), is_better)->score;
    }

    std::size_t size() const { return points_.size(); }

private:
    void add(const Setting& setting) { points_.push_back({setting, try_setting(scenario_, setting).score()}); }

    void add_balanced_sets(const Setting& setting) {
        for (unsigned members = 1; members < 8; ++members) {
            Scenario scenario = scenario_;
            scenario.devices.clear();
            bool wastes_a_clock = false;
            for (const DeviceId device : devices_) {
                const bool is_member = (members >> device.index() & 1U) != 0;
                if (is_member) scenario.devices.push_back(device);
                wastes_a_clock = wastes_a_clock || (!is_member && device != little &&
                                                    setting.points[scenario.platform.devices[device].clock] > 0);
            }
            if (wastes_a_clock) continue;
            const Choice balanced = try_setting(scenario, setting);
            if (balanced.score().is_ok())
                points_.push_back(
                    {{setting.points, shares_from(balanced.result.split, scenario.platform)}, balanced.score()});
        }
    }

    Scenario scenario_;
    std::vector<DeviceId> devices_;
    std::vector<Point> points_;
};

/// The time is the exhaustive sweep's. Each `*_pct` is how much more the search's answer costs.
void optimize_against_exhaustive(benchmark::State& state, const std::string& workload,
                                 const std::vector<DeviceId>& devices) {
    const Scenario scenario = default_scenario(load_platform("odroid-xu3-fanless"), load_workload(workload));
    Exhaustive reference{scenario, devices};
    while (state.KeepRunning()) reference.sweep({scenario.conditions.requested_points});
    state.counters["points"] = static_cast<double>(reference.size());
    const Score fastest = reference.best({Objective::time});
    std::vector<std::pair<std::string, Goal>> goals;
    for (const Objective objective : all_objectives) goals.emplace_back(name_of(objective), Goal{objective});
    goals.emplace_back("cool", Goal{Objective::time, Celsius{fastest.peak_c - 12}});
    goals.emplace_back("frugal", Goal{Objective::time, {}, Watts{0.7 * fastest.energy_j / fastest.time_s}});
    goals.emplace_back("punctual", Goal{Objective::energy, {}, {}, Seconds{1.1 * fastest.time_s}});
    for (const auto& [name, goal] : goals) {
        const std::clock_t start = std::clock();
        const Score found = optimize(scenario, goal, {devices}).best.score();
        const double taken_ms = 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        double& longest_ms = state.counters[goal.has_limits() ? "limited_ms" : "search_ms"].value;
        longest_ms = std::max(longest_ms, taken_ms);
        state.counters[name + "_pct"] =
            std::round(1e4 * std::expm1(goal.rank(found) - goal.rank(reference.best(goal)))) / 100;
    }
}

[[maybe_unused]] const bool is_registered = [] {
    for (const std::string& workload : bundled_names(workload_folder)) {
        if (!starts_with(workload, "polybench/")) continue;
        for (const auto& devices : {std::vector{big, gpu}, std::vector{little, big, gpu}}) {
            const std::string name = "exhaustive/" + std::to_string(devices.size()) + "_devices/" + workload;
            benchmark::RegisterBenchmark(name.c_str(), optimize_against_exhaustive, workload, devices)
                ->Iterations(1)
                ->Unit(benchmark::kSecond);
        }
    }
    return true;
}();

}  // namespace
}  // namespace soctwin
