#include "tests/sim/scenarios.hpp"

namespace soctwin {
namespace {

using test::with_programs;

constexpr double to_rounding = 1e-8;

Result run_programs(const std::string& programs, const test::Settings& settings = {}) {
    return simulate(with_programs(programs, settings));
}

TEST(Programs, EachThreadTakesOneCoreAndTheLargestFirst) {
    const Result result = run_programs("a: {threads: 3, phases: [{cycles: 1e9}]}");
    // The third does half of its work on a little core, and moves up when a big one is free.
    EXPECT_NEAR(result.time_s, 1.5, to_rounding);
    EXPECT_EQ(result.programs.at("a").migrations, 1U);
    EXPECT_NEAR(result.devices.at("big").energy_j, 2.5, to_rounding);
    EXPECT_NEAR(result.devices.at("little").energy_j, 0.1, to_rounding);
}

TEST(Programs, ThreadsOfOneCoreShareItByTheirWeights) {
    const Result result = run_programs(
        "usual: {cpus: [big0], phases: [{cycles: 1e9}]}, kind: {cpus: [big0], nice: 5, phases: [{cycles: 1e9}]}");
    // Linux's weights are 1024 and 335.
    EXPECT_NEAR(result.programs.at("usual").time_s, (1024 + 335) / 1024.0, 1e-3);
    EXPECT_NEAR(result.programs.at("kind").time_s, 2, to_rounding);
    EXPECT_NEAR(result.programs.at("kind").waiting_s, 1, to_rounding);
    EXPECT_EQ(result.limit_kind, "cores");
}

TEST(Programs, ThreeThreadsTakeTurnsOnTwoCores) {
    const Result result = run_programs("a: {threads: 3, cpus: [big], phases: [{cycles: 4e9}]}");
    for (const ThreadResult& thread : result.programs.at("a").threads) EXPECT_NEAR(thread.end_s, 6, 0.15);
}

TEST(Programs, ABarrierWaitsForTheSlowestAndASerialPhaseForItsOneThread) {
    const Result result = run_programs(
        "a: {threads: 2, cpus: [big0, little0], repeat: 3, phases: [{cycles: 1e8, barrier: true}, {sleep: 50 ms}]}",
        {"platform.runtime.migration.between_clusters=0s"});
    // The slow one has done half when the big core is free. Whether it moves then is up to its utilization.
    EXPECT_GE(result.time_s, 3 * (0.15 + 0.05) - to_rounding);
    EXPECT_LE(result.time_s, 3 * (0.2 + 0.05) + to_rounding);
    const Result serial =
        run_programs("a: {threads: 2, cpus: [big], phases: [{cycles: 1e9, threads: 1, barrier: true}, {cycles: 5e8}]}");
    EXPECT_NEAR(serial.time_s, 1.5, to_rounding);
    EXPECT_NEAR(serial.programs.at("a").running_s.at("big"), 2, to_rounding);
}

TEST(Programs, StartsRatesAndPredecessorsAddUp) {
    const Result result = run_programs(
        "a: {cpus: [big], start: 1 s, rate: 10 Hz, repeat: 5, phases: [{instructions: 4e7, ipc: {big: 2}}]},"
        "b: {cpus: [little], after: a, start: 0.5 s, phases: [{instructions: 1e8, sleep: 0.3 s}]}");
    EXPECT_NEAR(result.programs.at("a").time_s, 0.4 + 0.02, to_rounding);
    EXPECT_NEAR(result.programs.at("b").start_s, 1.42 + 0.5, to_rounding);
    EXPECT_NEAR(result.time_s, 1.92 + 0.2 + 0.3, to_rounding);
}

TEST(Programs, AMisfitMovesUpWhenALargerCoreIsFreeAndPaysForIt) {
    const Result result =
        run_programs("a: {cpus: [big0], phases: [{cycles: 4e8}]}, b: {cpus: [big0, little], phases: [{cycles: 1e9}]}",
                     {"platform.runtime.migration.between_clusters=10ms"});
    EXPECT_NEAR(result.programs.at("b").time_s, 0.4 + 0.01 + 0.8, to_rounding);
    EXPECT_NEAR(result.programs.at("b").running_s.at("little"), 0.4, to_rounding);
}

TEST(Programs, EasKeepsALightThreadOnALittleCoreUnlessItIsClampedUp) {
    const auto big_share = [](const std::string& scheduler, const std::string& keys) {
        const ProgramResult program =
            run_programs("a: {rate: 100 Hz, repeat: 500, phases: [{cycles: 1e6}]" + keys + "}",
                         {"cpu_scheduler=" + scheduler})
                .programs.at("a");
        return program.running_s.count("big") > 0 ? program.running_s.at("big") / 0.5 : 0;
    };
    EXPECT_NEAR(big_share("cfs", ""), 1, to_rounding);
    EXPECT_LT(big_share("eas", ""), 0.03);
    EXPECT_NEAR(big_share("eas", ", uclamp: {min: 70 %}"), 1, to_rounding);
}

TEST(Programs, UnderEasAThreadThatTurnsBusyOutgrowsItsLittleCoreUnlessItIsClampedDown) {
    const std::string phases = "phases: [{cycles: 1e5, sleep: 20 ms, repeat: 50}, {cycles: 1e9}]}";
    const ProgramResult free = run_programs("a: {" + phases, {"cpu_scheduler=eas"}).programs.at("a");
    // It no longer fits at 0.4, which takes log2(1 / 0.6) half-lives of 32.8 ms, twice over at half speed.
    EXPECT_NEAR(free.running_s.at("big"), 1 - 0.0483 / 2, 0.006);
    const ProgramResult clamped =
        run_programs("a: {uclamp: {max: 40 %}, " + phases, {"cpu_scheduler=eas"}).programs.at("a");
    EXPECT_GT(clamped.running_s.at("little"), 2);
}

TEST(Programs, ThermalPressureDrivesAThreadOffACappedCore) {
    const Result result =
        run_programs("a: {phases: [{cycles: 3e9}]}", {"platform.thermal.zones.cpu={sensors: die, trips: {hot: "
                                                      "{temperature: 21 C, hysteresis: 5 K, cap: {big: 250 MHz}}}}"});
    const double capped_s = result.first_throttle_s.value();
    EXPECT_NEAR(capped_s, -10 * std::log(0.9), 0.011);
    EXPECT_NEAR(result.time_s, capped_s + 2 * (3 - capped_s), 1e-6);
}

TEST(Programs, SchedutilRunsAQuarterOverTheThreadsUtilization) {
    const auto clock_for = [](const std::string& keys) {
        return run_programs("a: {cpus: [big0], rate: 200 Hz, repeat: 4000, " + keys + "}", {"governor.big=schedutil"})
            .devices.at("big")
            .mean_frequency_mhz;
    };
    EXPECT_NEAR(clock_for("phases: [{cycles: 1.5e6}]"), 500, 5);
    EXPECT_NEAR(clock_for("phases: [{cycles: 2.3e6}]"), 750, 5);
    EXPECT_NEAR(clock_for("phases: [{cycles: 5e6}], uclamp: {max: 50 %}"), 500, 5);
}

TEST(Programs, AnIdleCoreSinksThroughItsStatesAndPaysToWake) {
    const Result result = run_programs(
        "a: {cpus: [big0], phases: [{cycles: 1e8, sleep: 0.1 s}, {cycles: 1e8, sleep: 0.5 s}, {cycles: 1e8}]}",
        {"platform.devices.big.cores=1", "platform.devices.big.power.idle_capacitance=0.4 nF",
         "platform.devices.big.idle_states={light: {power: 0.2 W, residency: 0 s, wake_up: 1 ms},"
         "deep: {power: 0.01 W, residency: 0.2 s, wake_up: 10 ms}}"});
    const double awake_s = 0.3 + 0.01 + 0.001 + 0.01;
    EXPECT_NEAR(result.time_s, awake_s + 0.6, to_rounding);
    EXPECT_NEAR(result.devices.at("big").energy_j, 0.3 * 1.4 + (0.1 + 0.001 + 0.2) * 0.2 + (0.01 + 0.3 + 0.01) * 0.01,
                to_rounding);
}

TEST(Programs, ACoreThatGoesOfflineHandsOverItsThread) {
    const std::string two = "a: {threads: 2, cpus: [big], phases: [{cycles: 1e9}]}";
    EXPECT_NEAR(run_programs(two, {"offline=[big1]"}).time_s, 2, to_rounding);
    EXPECT_NEAR(run_programs(two, {"offline=[{cpus: big1, from: 0.2 s, until: 0.6 s}]"}).time_s, 1.2, to_rounding);
    EXPECT_THAT(test::input_error_of([&] { run_programs(two, {"offline=[big]"}); }),
                testing::HasSubstr("'offline' takes every core of 'a'"));
}

TEST(Programs, ThreadsShareTheBusWithEachOtherAndWithADisplay) {
    const std::string streaming = "a: {threads: 2, cpus: [big], phases: [{cycles: 1e6, dram_bytes: 50 MB}]}";
    const Result alone = run_programs(streaming);
    EXPECT_NEAR(alone.time_s, 1, 1e-6);
    EXPECT_NEAR(alone.devices.at("dram").energy_j, 0.1, 1e-6);
    const Result shown = run_programs(streaming, {"platform.masters.display={bandwidth: 20 MB/s}"});
    EXPECT_NEAR(shown.time_s, 1.25, 1e-6);
    EXPECT_NEAR(shown.dram_bytes, 125e6, 100);
}

TEST(Programs, ASharedCacheServesTheShareOfTheFootprintsThatItHolds) {
    const std::string keys = "footprint: 2 MB, phases: [{cycles: 1e6, dram_bytes: 50 MB}]}";
    const auto traffic = [&](const std::string& sharers, const std::string& order) {
        return run_programs("a: {cpus: [big], " + keys + ", b: {cpus: [little], " + order + keys,
                            {"platform.caches.l3={size: 1 MB, latency: 0 s, shared_by: " + sharers + "}"})
            .dram_bytes;
    };
    // Each reads 48 MB that it has read before.
    EXPECT_NEAR(traffic("cpus", ""), 100e6 - 2 * 48e6 / 4, 100);
    EXPECT_NEAR(traffic("[big]", ""), 100e6 - 48e6 / 2, 100);
    EXPECT_NEAR(traffic("cpus", "after: a, "), 100e6 - 2 * 48e6 / 2, 100);
}

TEST(Programs, AKernelRunsOnTheCoresThatAreOnlineAsOnASmallerCluster) {
    const test::Settings three{"platform.devices.cpu.cores=4", "workload.launches.0.global=[1001]", "offline=[cpu3]"};
    EXPECT_NEAR(simulate(test::synthetic(three)).time_s, 0.334, 1e-6);
}

TEST(Programs, ThreadsShareTheirCoresWithAKernelsWorkers) {
    // The kernel would take 0.5 s, and the threads 1 s.
    const Result result = simulate(test::synthetic({"workload.programs={a: {threads: 2, phases: [{cycles: 1e9}]}}"}));
    EXPECT_NEAR(result.launches_end_s.value(), 1, 1e-6);
    EXPECT_NEAR(result.devices.at("cpu").sharing_s, 0.5, 1e-6);
    EXPECT_NEAR(result.time_s, 1.5, 1e-6);
}

TEST(Programs, SerialTasksOfTwoApplicationsRunSideBySide) {
    const std::string serial = "{tasks: {t: {host_cycles: 1e9, on: big}}}";
    const Result result = run_programs("", {"workload={applications: {a: " + serial + ", b: " + serial + "}}"});
    EXPECT_NEAR(result.time_s, 1, to_rounding);
}

TEST(Duration, SustainedRatesAreThoseOfTheFirstAndTheLastTenth) {
    // The die passes 25 C after 6.9 s, and the hysteresis keeps the cap on.
    const Result result = run_programs("a: {cpus: [big0], phases: [{cycles: 7e7}]}",
                                       {"duration=30s",
                                        "platform.thermal.zones.cpu={sensors: die, trips: {hot: {temperature: 25 C, "
                                        "hysteresis: 4 K, cap: {big: 250 MHz}}}}"});
    EXPECT_EQ(result.status, "ok");
    EXPECT_NEAR(result.time_s, 30, to_rounding);
    EXPECT_NEAR(result.sustained.value().first_hz, 1e9 / 7e7, 1e-6);
    EXPECT_NEAR(result.sustained.value().last_hz, 250e6 / 7e7, 1e-6);
    EXPECT_TRUE(result.exceeded_limits.empty());
}

TEST(Duration, WorkThatKeepsItsRateHasThatRateThroughout) {
    const std::string paced = "a: {rate: 1 Hz, phases: [{cycles: 1e7}]}";
    const std::string frames = "workload={applications: {a: {rate: 1 Hz, tasks: {t: {host_cycles: 1e7}}}}}";
    for (const Result& result : {run_programs(paced, {"duration=5s"}), run_programs("", {"duration=7.5s", frames}),
                                 run_programs(paced + ", b: {after: a, phases: [{cycles: 1e6}]}", {"duration=5s"})}) {
        EXPECT_NEAR(result.sustained.value().first_hz, 1, 1e-6);
        EXPECT_NEAR(result.sustained.value().last_hz, 1, 1e-6);
        EXPECT_NEAR(result.sustained.value().mean_hz, 1, 1e-6);
    }
}

TEST(Duration, TheRunsRateIsThatOfTheHeaviestProgramOrOfTheOneThatIsNamed) {
    const std::string two = "a: {cpus: [little], phases: [{cycles: 1e6}]}, b: {cpus: [big], phases: [{cycles: 1e8}]}";
    EXPECT_NEAR(run_programs(two, {"duration=5s"}).sustained.value().last_hz, 10, 1e-6);
    EXPECT_NEAR(run_programs(two, {"duration=5s", "sustained_of=a"}).sustained.value().last_hz, 500, 1e-6);
}

TEST(Duration, AGameSkipsTheFramesThatItHasNoRoomFor) {
    // Each takes 0.25 s. 40 start on time, of the 98 whose deadlines fall within the run.
    const ApplicationResult game =
        run_programs("", {"duration=10.05s",
                          "workload={applications: {a: {rate: 10 Hz, deadline: 0.3 s, in_flight: 1, "
                          "when_late: skip, tasks: {t: {host_cycles: 2.5e8, on: big}}}}}"})
            .applications.at(0);
    EXPECT_NEAR(game.sustained.value().last_hz, 4, 1e-6);
    EXPECT_NEAR(game.latency_s(1), 0.25, 1e-6);
    EXPECT_EQ(game.missed_deadlines, 98U - 40U);
}

TEST(Duration, ThreadsThatSitOutTheLongPhaseCountTowardsTheLimit) {
    EXPECT_THAT(test::input_error_of([] {
                    run_programs("a: {threads: 2, phases: [{threads: 1, cycles: 1e9}, {cycles: 100}]}",
                                 {"duration=30min"});
                }),
                testing::HasSubstr("the limit is 1e+08"));
}

TEST(Duration, LaunchesRepeatUntilThen) {
    const Result result = simulate(test::synthetic({"duration=20.2s"}));
    EXPECT_NEAR(result.energy_j, 2.5 * 20.2, 1e-6);
    EXPECT_NEAR(result.sustained.value().last_hz, 2, 1e-6);
}

TEST(Duration, ALimitThatTheLowestClockCannotHoldIsReported) {
    // At 250 MHz two cores settle at 25 C.
    const auto exceeded = [](const std::string& limit) {
        return run_programs("a: {threads: 2, cpus: [big], phases: [{cycles: 1e8}]}",
                            {"duration=200s",
                             "platform.thermal.zones.cpu={sensors: die, policy: step_wise, trips: "
                             "{hot: {temperature: " +
                                 limit + ", throttle: [big]}}}"})
            .exceeded_limits;
    };
    EXPECT_TRUE(exceeded("30 C").empty());
    const std::vector<ExceededLimit> too_low = exceeded("23 C");
    ASSERT_EQ(too_low.size(), 1U);
    EXPECT_TRUE(too_low[0].at_lowest_clocks && too_low[0].until_the_end);
    EXPECT_NEAR(too_low[0].peak_c, 25, 0.01);
}

}  // namespace
}  // namespace soctwin
