#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "common/files/bundle.hpp"
#include "common/text/strings.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin {
namespace {

constexpr int refined_points = 4;
constexpr double finest_step = 3e-4;

/// The reference. It shares no code with the balancer but the simulator.
class Grid {
public:
    explicit Grid(Scenario scenario) : scenario_{std::move(scenario)} {}

    /// Steps of 0.005 on two devices, 0.04 on three and 0.1 on more, which then halve around the best few points.
    double best_time_s() {
        const std::size_t devices = scenario_.devices.size();
        const int parts = devices == 2 ? 200 : devices == 3 ? 25 : 10;
        visit(all_on(scenario_.devices.back(), scenario_.platform), 0, 0, parts, 1.0 / parts);
        for (double step = 0.5 / parts; step > finest_step; step /= 2) {
            for (const auto& point : std::vector(points_.begin(), std::next(points_.begin(), refined_points)))
                visit(point.second, 0, -1, 1, step);
        }
        return points_.begin()->first;
    }

private:
    /// The last device gives each of the others from `least` to `most` steps.
    void visit(const Shares& from, std::size_t depth, int least, int most, double step) {
        const DeviceId last = scenario_.devices.back();
        if (std::any_of(from.begin(), from.end(), [](double share) { return share < 0; })) return;
        if (scenario_.devices[depth] == last) {
            scenario_.split = {SplitMethod::shares, from};
            points_.emplace(std::fmin(simulate(scenario_).time_s, HUGE_VAL), scenario_.split.shares);
            return;
        }
        for (int steps = least; steps <= most; ++steps) {
            Shares shares = from;
            shares[scenario_.devices[depth]] += steps * step;
            shares[last] = std::round((shares[last] - steps * step) * 1e9) / 1e9;
            visit(shares, depth + 1, least, most, step);
        }
    }

    Scenario scenario_;
    std::set<std::pair<double, Shares>> points_;
};

/// The time is that of one balanced run of each Polybench program at two ambients. `worst_pct` is the most by which
/// one of them is slower than the best fixed split.
void balanced(benchmark::State& state, const std::string& board, bool with_little) {
    std::vector<Scenario> scenarios;
    for (const std::string& name : bundled_names(workload_folder)) {
        if (!starts_with(name, "polybench/")) continue;
        for (const double ambient_c : {25, 40}) {
            Scenario& scenario = scenarios.emplace_back(default_scenario(load_platform(board), load_workload(name)));
            scenario.conditions.environment.ambient = Celsius{ambient_c};
            if (with_little)
                scenario.devices.insert(scenario.devices.begin(), find_id(scenario.platform.devices, "little").value());
        }
    }
    std::vector<double> times_s(scenarios.size());
    while (state.KeepRunning()) {
        for (std::size_t i = 0; i < scenarios.size(); ++i) times_s[i] = simulate(scenarios[i]).time_s;
    }
    double& worst_pct = state.counters["worst_pct"].value = -HUGE_VAL;
    for (std::size_t i = 0; i < scenarios.size(); ++i) {
        const double excess_pct = 100 * (times_s[i] / Grid{scenarios[i]}.best_time_s() - 1);
        if (excess_pct <= worst_pct) continue;
        worst_pct = excess_pct;
        state.SetLabel(scenarios[i].workload.name);
    }
}

[[maybe_unused]] const bool is_registered = [] {
    const auto add = [](const std::string& name, const std::string& board, bool with_little) {
        benchmark::RegisterBenchmark(("balanced/" + name).c_str(), balanced, board, with_little)
            ->Iterations(1)
            ->Unit(benchmark::kMillisecond);
    };
    for (const char* board : {"odroid-xu3-fanless", "odroid-xu3", "odroid-xu4", "a10-7850k", "rock-5b"})
        add(board, board, false);
    add("odroid-xu3-fanless/with_little", "odroid-xu3-fanless", true);
    return true;
}();

}  // namespace
}  // namespace soctwin
