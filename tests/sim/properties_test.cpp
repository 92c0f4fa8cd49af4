#include "tests/support/properties.hpp"

#include "common/files/bundle.hpp"
#include "tests/sim/scenarios.hpp"

namespace soctwin {
namespace {

using test::figures_of;
using test::pick;

/// A short run of a shipped workload on the fanless board, often hot enough to throttle.
Scenario random_scenario() {
    static const Platform board = load_platform("odroid-xu3-fanless");
    static const std::vector<Workload> workloads = [] {
        std::vector<Workload> all;
        for (const std::string& name : bundled_names(workload_folder)) {
            if (name.rfind("polybench/", 0) != 0) continue;
            const bool is_cubic = name == "polybench/3dconv";
            all.push_back(
                test::exynos({"workload=" + name, is_cubic ? "workload.sizes.n=64" : "workload.sizes.n=416"}).workload);
        }
        return all;
    }();
    Scenario scenario = default_scenario(board, workloads.at(static_cast<std::size_t>(pick(0, 12))));
    scenario.workload.iterations = static_cast<std::uint64_t>(pick(1, 3));
    scenario.split = {SplitMethod::shares, {1.0 * pick(0, 1), 1.0 * pick(1, 9), 1.0 * pick(0, 9), 1.0 * pick(0, 2), 0}};
    scenario.layout = static_cast<Layout>(pick(0, 1));
    for (std::size_t& point : scenario.conditions.requested_points) point -= static_cast<std::size_t>(pick(0, 4));
    scenario.conditions.environment.start = {StartState::Kind::uniform, Celsius{1.0 * pick(60, 76)}};
    scenario.trace_period = Seconds{pick(1000, 50'000) * 1e-6};
    return scenario;
}

Scenario with_any_method(Scenario scenario) {
    scenario.split.method = static_cast<SplitMethod>(pick(0, 3));
    return scenario;
}

TEST(Properties, EveryWorkGroupRunsOnce) {
    test::check_property([] {
        const Scenario scenario = with_any_method(random_scenario());
        Trace trace;
        TraceCollector sink{trace};
        const Result result = simulate(scenario, &sink);
        std::map<std::string, std::uint64_t> expected;
        std::map<std::string, std::uint64_t> ran;
        std::map<std::string, std::uint64_t> by_device;
        for (const Launch& launch : scenario.workload.launches) {
            expected[launch.kernel] += launch.range.groups() * scenario.workload.iterations;
        }
        for (const Span& span : trace.spans) {
            ran[span.kernel] += span.work_groups;
            by_device[span.device] += span.work_groups;
        }
        RC_ASSERT(ran == expected);
        for (const auto& device : result.devices) RC_ASSERT(device.second.work_groups == by_device[device.first]);
    });
}

TEST(Properties, EnergyIsTheIntegralOfPower) {
    test::check_property([] {
        Trace trace;
        TraceCollector sink{trace};
        const Result result = simulate(with_any_method(random_scenario()), &sink);
        double total_j = 0;
        for (const auto& rail : result.rails) {
            const Channel& power = *trace.find(ChannelKind::power, rail.first);
            double rail_j = 0;
            for (std::size_t i = 1; i < power.value.size(); ++i) {
                rail_j += power.value[i] * (power.time_s[i] - power.time_s[i - 1]);
            }
            RC_ASSERT(std::abs(rail_j / rail.second.energy_j - 1) < 1e-9);
            RC_ASSERT(power.time_s.back() == result.time_s);
            total_j += rail_j;
        }
        RC_ASSERT(std::abs(total_j / result.energy_j - 1) < 1e-9);
    });
}

TEST(Properties, MoreBandwidthNeverSlowsAnUnthrottledRun) {
    test::check_property(
        [] {
            Scenario scenario = random_scenario();
            scenario.conditions.throttle = false;
            Dram& dram = test::device_of(scenario.platform, "dram").dram();
            dram.arbitration = static_cast<Arbitration>(pick(0, 2));
            dram.bandwidth = BytesPerSecond{1e8 * std::pow(1.1, pick(0, 50))};
            const Result narrow = simulate(scenario);
            RC_PRE(narrow.status == "ok");
            dram.bandwidth *= 1 + 0.01 * pick(1, 100);
            RC_ASSERT(simulate(scenario).time_s <= narrow.time_s + 1e-10);
        },
        300);
}

TEST(Properties, TracingChangesNoResult) {
    int throttled = 0;
    test::check_property([&] {
        Scenario scenario = with_any_method(random_scenario());
        scenario.workload.iterations *= 10;
        Trace trace;
        TraceCollector sink{trace};
        const Result traced = simulate(scenario, &sink);
        RC_ASSERT(figures_of(traced) == figures_of(simulate(scenario)));
        throttled += traced.throttle_count > 0 ? 1 : 0;
    });
    EXPECT_GT(throttled, 10);
}

TEST(Properties, SteppingAndReadingChangeNoResult) {
    test::check_property([] {
        const Scenario scenario = with_any_method(random_scenario());
        const Result whole = simulate(scenario);
        Simulation run{lower(scenario)};
        // Some steps end on the sensors' own beat.
        const Seconds step = pick(0, 1) == 0 ? milliseconds(50) : Seconds{whole.time_s / pick(1, 40)};
        while (!run.state().done) run.advance(step);
        RC_ASSERT(figures_of(run.finish()) == figures_of(whole));
    });
}

TEST(Properties, TwoRunsThatTakeTurnsDoNotDisturbEachOther) {
    const Scenario hot = test::exynos({"frequency.big=2GHz", "governor.big=schedutil", "workload.iterations=5"});
    const Scenario frames = test::exynos({"workload=apps/camera", "split=balanced"});
    Simulation first{lower(hot)};
    Simulation second{lower(frames)};
    while (!first.state().done) {
        first.advance(milliseconds(100));
        second.advance(milliseconds(33));
    }
    EXPECT_EQ(figures_of(first.finish()), figures_of(simulate(hot)));
    EXPECT_EQ(figures_of(second.finish()), figures_of(simulate(frames)));
}

TEST(Properties, TracingOnTheSensorsOwnBeatChangesNoResult) {
    const std::vector<double> untraced = figures_of(simulate(test::exynos({"frequency.big=2GHz"})));
    for (const char* period : {"trace.period=10ms", "trace.period=50ms", "trace.period=1s", "trace.period=1h"}) {
        Trace trace;
        TraceCollector sink{trace};
        EXPECT_EQ(figures_of(simulate(test::exynos({"frequency.big=2GHz", period}), &sink)), untraced) << period;
    }
}

TEST(Properties, TheLeakageStepIsFineEnough) {
    for (const char* throttle : {"throttle=true", "throttle=false"}) {
        const test::Settings hot{"frequency.big=1800MHz", throttle};
        const Result shipped = simulate(test::exynos(hot));
        const Result fine = simulate(test::exynos({hot[0], hot[1], "platform.thermal.leakage_step=0.5ms"}));
        EXPECT_NEAR(shipped.time_s / fine.time_s, 1, 0.002);
        EXPECT_NEAR(shipped.energy_j / fine.energy_j, 1, 0.002);
        EXPECT_NEAR(shipped.sensors.at("big2").mean_c, fine.sensors.at("big2").mean_c, 0.1);
    }
}

TEST(Properties, RunTwentyThousandEqualsRunOne) {
    const Scenario scenario = test::synthetic({"split={cpu: 0.5}", "workload.launches.0.global=[10]"});
    const std::vector<double> first = figures_of(simulate(scenario));
    for (int run = 2; run < 20'000; ++run) simulate(scenario);
    EXPECT_EQ(figures_of(simulate(scenario)), first);
}

}  // namespace
}  // namespace soctwin
