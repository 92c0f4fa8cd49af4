#include <cmath>

#include "common/text/strings.hpp"
#include "tests/sim/scenarios.hpp"

namespace soctwin {
namespace {

using test::synthetic;

constexpr double tight = 1e-9;
const std::string launch_key = "workload.launches.0.";
const std::string trip_at_25 =
    "platform.thermal.zones.cpu={sensors: die, trips: {hot: {temperature: 25 C, cap: {cpu: 500 MHz}}}}";

TEST(ByHand, ATwoPhaseRunsEnergyIsTheSumOfItsPhases) {
    // The CPU's 400 groups take 0.2 s on two cores, the GPU's 600 take 0.6 s.
    const Result result = simulate(synthetic({"split={cpu: 0.4}"}));
    EXPECT_NEAR(result.time_s, 0.6, tight);
    EXPECT_NEAR(result.devices.at("cpu").energy_j, 2.5 * 0.2 + 0.5 * 0.4, tight);
    EXPECT_NEAR(result.devices.at("gpu").energy_j, 1.0 * 0.6, tight);
    EXPECT_NEAR(result.energy_j, 1.3, tight);
    EXPECT_NEAR(result.devices.at("cpu").waiting_s, 0.4, tight);
    EXPECT_EQ(result.devices.at("gpu").waiting_s, 0);
    EXPECT_EQ(result.limit_kind, "imbalance");
}

TEST(ByHand, MeanPowerOfASteadyLoadDoesNotDependOnItsLength) {
    for (const char* iterations : {"workload.iterations=1", "workload.iterations=37"}) {
        const Result result = simulate(synthetic({iterations}));
        EXPECT_NEAR(result.mean_power_w(), 2.5, tight);
        EXPECT_EQ(result.limit_kind, "compute");
    }
}

TEST(ByHand, TheLastPartialWaveTakesAWholeGroupsTimeOnFewerCores) {
    const Result result = simulate(synthetic({launch_key + "global=[3]"}));
    EXPECT_NEAR(result.time_s, 2e-3, tight);
    EXPECT_NEAR(result.energy_j, 2.5e-3 + 1.5e-3, tight);
}

TEST(ByHand, EveryDeviceWaitsForTheOtherAfterEachKernel) {
    // Integer work runs at the CPU's issue rate; texture reads hold up only the GPU's one pipe.
    const Result result =
        simulate(synthetic({"split={cpu: 0.5}", "platform.devices.gpu.core.scalar_flops_per_cycle=8",
                            "workload.launches=[{kernel: a, global: [4], local: [1], demand: {integer_ops: 8e6}},"
                            "{kernel: b, global: [4], local: [1], demand: {texture_reads: 3e6}}]"}));
    EXPECT_NEAR(result.time_s, std::max(8e-3, 2e-3) + std::max(3e-3, 6e-3), 1e-8);
    EXPECT_NEAR(result.devices.at("gpu").waiting_s, 6e-3, 1e-8);
    EXPECT_NEAR(result.devices.at("cpu").waiting_s, 3e-3, 1e-8);
}

TEST(ByHand, HostWorkAndLaunchLatencyComeBeforeEachKernel) {
    const Result result = simulate(
        synthetic({"split={gpu: 1}", "workload.iterations=2", launch_key + "host_cycles=2e8",
                   "platform.runtime={host: cpu, enqueue_cycles: 1e8}", "platform.devices.gpu.launch_latency=50ms"}));
    EXPECT_NEAR(result.time_s, 2 * (0.3 + 0.05 + 1), tight);
    EXPECT_NEAR(result.host_s, 0.6, tight);
    EXPECT_NEAR(result.devices.at("cpu").energy_j, 0.5 * 2.7 + 1 * 0.6, tight);
    EXPECT_EQ(result.devices.at("cpu").work_groups, 0U);
    EXPECT_EQ(result.limit_kind, "overhead");
}

TEST(ByHand, TheGpuIsServedFirstAndTheCpuGetsWhatIsLeft) {
    // 80 kB a group: the GPU wants 80 of the 100 MB/s for 0.5 s, in which the CPU moves 10 of its 40 MB.
    const test::Settings streaming{"split={cpu: 0.5}", launch_key + "demand={flops: 999999, stores: 20000}"};
    const Result result = simulate(synthetic(streaming));
    EXPECT_NEAR(result.devices.at("gpu").busy_s, 0.5, tight);
    EXPECT_EQ(result.devices.at("gpu").contention_s, 0);
    EXPECT_NEAR(result.devices.at("cpu").busy_s, 0.5 + 0.3, tight);
    EXPECT_NEAR(result.devices.at("cpu").contention_s, 0.8 - 0.4, tight);
    EXPECT_NEAR(result.devices.at("dram").energy_j, 80e6 * 1e-9, tight);
    EXPECT_EQ(result.limit_kind, "contention");

    const Result fair = simulate(synthetic({streaming[0], streaming[1], "platform.devices.dram.arbitration=fair"}));
    EXPECT_NEAR(fair.devices.at("gpu").busy_s, 0.8, tight);
}

TEST(ByHand, AStarvedDeviceResumesWhenTheBusIsFree) {
    const Result result = simulate(synthetic({"split={cpu: 0.5}", launch_key + "demand={stores: 20000}"}));
    EXPECT_NEAR(result.devices.at("gpu").busy_s, 0.4, tight);
    EXPECT_NEAR(result.time_s, 0.8, tight);
    EXPECT_THAT(simulate(synthetic({launch_key + "demand={stores: 20000}"})).limit,
                testing::HasSubstr("DRAM bandwidth"));
}

TEST(ByHand, TriangularWorkFollowsTheLayout) {
    const test::Settings triangle{"split={cpu: 0.5}", launch_key + "demand.cost_profile=[2, 0]"};
    const Result contiguous = simulate(synthetic(triangle));
    EXPECT_NEAR(contiguous.devices.at("cpu").busy_s, 0.75 * 0.5, tight);
    EXPECT_NEAR(contiguous.devices.at("gpu").busy_s, 0.25 * 1.0, tight);
    const Result interleaved = simulate(synthetic({triangle[0], triangle[1], "layout=interleaved"}));
    EXPECT_NEAR(interleaved.devices.at("cpu").busy_s, 0.5 * 0.5, tight);
}

TEST(ByHand, UnevenWorkLastsAsLongAsTheCoreThatIsDealtTheMost) {
    // The four groups take 1.75, 1.25, 0.75 and 0.25 ms, and there are two cores.
    for (const auto& [dealing, time_s] : {std::pair{"on-demand", 2e-3}, {"in-turn", 2.5e-3}, {"blocks", 3e-3}}) {
        const Result result = simulate(synthetic({launch_key + "global=[4]", launch_key + "demand.cost_profile=[2, 0]",
                                                  std::string{"platform.devices.cpu.dealing="} + dealing}));
        EXPECT_NEAR(result.time_s, time_s, tight) << dealing;
        EXPECT_NEAR(result.energy_j, 4e-3 + 0.5 * time_s, tight) << dealing;
    }
}

TEST(ByHand, TheHostFeedsAKernelWhileItRuns) {
    const auto time_with = [](const std::string& cycles) {
        return simulate(synthetic({"split={gpu: 1}", launch_key + "feed_cycles=" + cycles})).time_s;
    };
    EXPECT_NEAR(time_with("4e8"), 1, tight);
    EXPECT_NEAR(time_with("3e9"), 3, tight);
}

TEST(ByHand, LaunchesThatStateNoWaitOverlapOnlyWhereTheRuntimeAllowsIt) {
    test::Settings settings{"split={cpu: 0.5}", "platform.devices.gpu.core.scalar_flops_per_cycle=8",
                            "workload.waits=iteration",
                            "workload.launches=[{kernel: a, global: [4], local: [1], demand: {integer_ops: 8e6}},"
                            "{kernel: b, global: [4], local: [1], demand: {texture_reads: 3e6}}]"};
    EXPECT_NEAR(simulate(synthetic(settings)).time_s, 8e-3 + 6e-3, 1e-8);
    settings.emplace_back("platform.runtime.waits=as-stated");
    EXPECT_NEAR(simulate(synthetic(settings)).time_s, std::max(8e-3 + 3e-3, 2e-3 + 6e-3), 1e-8);
}

TEST(ByHand, BalancedGivesTheTwiceAsFastDeviceTwoThirds) {
    const Result result = simulate(synthetic({"split=balanced", launch_key + "global=[1200]"}));
    EXPECT_EQ(result.devices.at("cpu").work_groups, 800U);
    EXPECT_NEAR(result.time_s, 0.4, tight);
    for (const char* method : {"split=dynamic", "split=guided"}) {
        // At worst the GPU starts a chunk of 38 groups as the CPU runs out.
        EXPECT_THAT(simulate(synthetic({method, launch_key + "global=[1200]"})).time_s,
                    testing::AllOf(testing::Ge(0.4 - tight), testing::Le(0.4 + 0.038)));
    }
}

TEST(ByHand, GovernorsPickTheCeilingTheFloorOrTheSetSpeed) {
    EXPECT_NEAR(simulate(synthetic({"governor.cpu=performance"})).time_s, 0.5, tight);
    EXPECT_NEAR(simulate(synthetic({"governor.cpu=powersave", "frequency.cpu=1GHz"})).time_s, 1, tight);
    const Result set = simulate(synthetic({"governor.cpu=userspace", "frequency.cpu=0.5GHz"}));
    EXPECT_NEAR(set.time_s, 1, tight);
    EXPECT_EQ(set.throttle_count, 0U);
}

TEST(ByHand, ThrottlingStartsWhenTheClosedFormReachesTheTrip) {
    // 2.5 W towards a rise of 25 K passes 5 K at -10 ln(0.8) = 2.2314 s. At 500 MHz it stays over the trip.
    const Result result =
        simulate(synthetic({"workload.iterations=10", trip_at_25, "platform.devices.cpu.switch_delay=3ms"}));
    ASSERT_TRUE(result.first_throttle_s);
    EXPECT_NEAR(result.first_throttle_s.value_or(0), 2.232, tight);
    EXPECT_EQ(result.throttle_count, 1U);
    const double expected_s = 2.232 + 0.003 + 2 * (5 - 2.232);
    EXPECT_NEAR(result.time_s, expected_s, tight);
    EXPECT_NEAR(result.devices.at("cpu").throttled_s, expected_s - 2.232, tight);
    EXPECT_NEAR(result.devices.at("cpu").throttle_loss_s, expected_s - 5, tight);
    EXPECT_EQ(result.limit_kind, "throttling");
    EXPECT_NEAR(simulate(synthetic({"workload.iterations=10", trip_at_25, "throttle=false"})).time_s, 5, tight);
}

TEST(ByHand, AtTheTripTheClockAlternatesSoThatMeanPowerIsWhatTheAirTakes) {
    // Holding 40 C takes 2 W, midway between 1.5 W at 500 MHz and 2.5 W at 1 GHz.
    const Result result =
        simulate(synthetic({"workload.iterations=20", "start=40C", replace_all(trip_at_25, "25 C", "40 C")}));
    EXPECT_NEAR(result.devices.at("cpu").mean_frequency_mhz, 750, 1);
    EXPECT_NEAR(result.sensors.at("die").peak_c, 40, 0.001);
    EXPECT_GT(result.throttle_count, 1000U);
}

TEST(ByHand, WithoutInterruptsATripWaitsForThePoll) {
    const Result result =
        simulate(synthetic({"workload.iterations=10", trip_at_25, "platform.thermal.zones.cpu.polling=1s",
                            "platform.thermal.zones.cpu.interrupts=false"}));
    EXPECT_NEAR(result.first_throttle_s.value_or(0), 3, tight);
}

TEST(ByHand, IdleEquilibriumIncludesLeakage) {
    // At 60 C each core leaks 1.75 W, and (0.5 + 3.5) W through 10 K/W is the rise from 20 C.
    const Result result = simulate(synthetic({"start=idle", launch_key + "demand.flops=1",
                                              "platform.devices.cpu.power.leakage={power: 1.75 W, doubling: 100 K}"}));
    EXPECT_NEAR(result.sensors.at("die").peak_c, 60, 1e-6);
}

TEST(Outcomes, RunawayAndShutdownAreReportedWithTheirCauseAndFiniteFigures) {
    const std::string leaky = "platform.devices.cpu.power.leakage={power: 5 W, doubling: 5 K}";
    for (const char* start : {"start=55C", "start=idle"}) {
        const Result result = simulate(synthetic({"workload.iterations=999", leaky, start, "ambient=50C"}));
        EXPECT_EQ(result.status, "runaway");
        EXPECT_THAT(result.limit, testing::HasSubstr("node 'die'"));
        EXPECT_TRUE(std::isfinite(result.elapsed_s()));
        EXPECT_LE(result.sensors.at("die").peak_c, 200);
    }
    const Result shutdown = simulate(
        synthetic({"workload.iterations=10", trip_at_25, "platform.thermal.zones.cpu.trips.hot.critical=true"}));
    EXPECT_EQ(shutdown.status, "shutdown");
    EXPECT_NEAR(shutdown.elapsed_s(), 2.232, tight);
}

TEST(Outcomes, ATimeLimitRefusesWhatItCanForeseeAndStopsTheRest) {
    EXPECT_THAT(test::input_error_of([] { simulate(synthetic({"workload.iterations=1e6"})); }),
                testing::HasSubstr("past its limit of 86400 s"));
    const Result result = simulate(synthetic({"workload.iterations=10", trip_at_25, "time_limit=6s"}));
    EXPECT_EQ(result.status, "time_limit");
    EXPECT_EQ(result.elapsed_s(), 6);
}

TEST(Events, TheirNumberDoesNotGrowWithTheWorkGroups) {
    const Result few = simulate(synthetic());
    const Result many =
        simulate(synthetic({launch_key + "global=[1e8]", launch_key + "demand.flops=4", "frequency.cpu=500MHz"}));
    EXPECT_EQ(many.devices.at("cpu").work_groups, 100'000'000U);
    EXPECT_NEAR(many.time_s, few.time_s, tight);
    EXPECT_EQ(many.events, few.events);
}

}  // namespace
}  // namespace soctwin
