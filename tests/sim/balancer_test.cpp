#include <fmt/core.h>

#include "tests/sim/scenarios.hpp"

namespace soctwin::test {
namespace {

/// The shortest of the runs with 0, 1, ... 100 % on the scenario's first device and the rest on its second.
double best_fixed_time_s(Scenario scenario) {
    double best_s = HUGE_VAL;
    for (int percent = 0; percent <= 100; ++percent) {
        scenario.split = {SplitMethod::shares, all_on(scenario.devices.at(1), scenario.platform)};
        scenario.split.shares[scenario.devices.at(0)] = percent / 100.0;
        scenario.split.shares[scenario.devices.at(1)] -= percent / 100.0;
        best_s = std::fmin(best_s, simulate(scenario).time_s);
    }
    return best_s;
}

/// The benchmark `balanced` has all the programs, and a finer grid.
TEST(Balancer, ComesWithinAPercentOfTheBestFixedSplitUnderHeatAndContention) {
    for (const char* workload : {"polybench/2dconv", "polybench/corr", "polybench/syrk"}) {
        for (const char* board : {"odroid-xu3-fanless", "a10-7850k"}) {
            const Scenario scenario = scenario_with(
                "", {fmt::format("platform={}", board), fmt::format("workload={}", workload), "ambient=35C"});
            EXPECT_LE(simulate(scenario).time_s, 1.01 * best_fixed_time_s(scenario)) << workload << " on " << board;
        }
    }
}

TEST(Balancer, GivesEachTaskItsOwnShares) {
    const auto task = [](const char* slowed) {
        return fmt::format(
            "{{workload: {{launches: [{{kernel: k, global: [1000], local: [1], demand: {{flops: 999999}}}}], "
            "corrections: {{default: {{{}: {{compute: 4}}}}}}}}",
            slowed);
    };
    const Result result = simulate(synthetic(
        {"split=balanced", fmt::format("workload={{applications: {{app: {{tasks: {{a: {}}}, b: {}, after: a}}}}}}}}}}",
                                       task("gpu"), task("cpu"))}));
    EXPECT_NEAR(result.time_s, 1 / (2 + 0.25) + 1 / (0.5 + 1), 0.005);
    EXPECT_TRUE(result.split.empty());
}

TEST(Balancer, TasksOfOneWorkloadNeedNotShareTheirShares) {
    // The host task has the CPU for the first 3 s, so the first task is best on the GPU and the last on both.
    const std::string kernel =
        "workload: {launches: [{kernel: k, global: [3000], local: [1], demand: {flops: 999999}}]}";
    const Result result = simulate(synthetic(
        {"split=balanced",
         fmt::format(
             "workload={{applications: {{hog: {{tasks: {{t: {{host_cycles: 3e9}}}}}}, app: {{tasks: {{a: {{{0}}}, "
             "b: {{{0}, after: a}}}}}}}}}}",
             kernel)}));
    EXPECT_LT(result.time_s, 4.04);
}

TEST(Balancer, ATimeLimitThatOnlyItsFirstTrialWouldPassChangesNothing) {
    const Settings hot{"split=balanced", "frequency.big=2GHz", "ambient=35C"};
    const double time_s = simulate(exynos(hot)).time_s;
    EXPECT_EQ(simulate(exynos({hot[0], hot[1], hot[2], fmt::format("time_limit={}s", 1.001 * time_s)})).time_s, time_s);
    EXPECT_EQ(simulate(exynos({hot[0], hot[1], hot[2], fmt::format("time_limit={}s", 0.999 * time_s)})).status,
              "time_limit");
}

TEST(Balancer, KeepsOffADeviceThatAnotherApplicationHolds) {
    // The host task has the CPU for 5 s. The GPU alone takes 1 s, and then the next task runs for 2 s.
    const std::string kernel =
        "workload: {launches: [{kernel: k, global: [1000], local: [1], demand: {flops: 999999}}]}";
    const Result result = simulate(synthetic(
        {"split=balanced",
         fmt::format(
             "workload={{applications: {{hog: {{tasks: {{t: {{host_cycles: 5e9}}}}}}, app: {{tasks: {{a: {{{0}}}, "
             "b: {{{0}, on: gpu, repeat: 2, after: a}}}}}}}}}}",
             kernel)}));
    EXPECT_NEAR(result.time_s, 5, 1e-6);
}

TEST(Balancer, FindsTheFastestSplitThatDoesNotShutTheBoardDown) {
    // At the level shares the die would pass 45 C. The CPU alone takes 20 s, and ends at 41.6 C.
    const Scenario scenario =
        synthetic({"split=balanced", "workload.iterations=40",
                   "platform.thermal.zones.z={sensors: die, trips: {off: {temperature: 43 C, critical: true}}}"});
    EXPECT_LE(simulate(scenario).time_s, 1.01 * best_fixed_time_s(scenario));
}

}  // namespace
}  // namespace soctwin::test
