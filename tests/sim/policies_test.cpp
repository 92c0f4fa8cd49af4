#include <fmt/core.h>

#include "common/trace/trace.hpp"
#include "platform-models/governors/frequency_policy.hpp"
#include "tests/sim/scenarios.hpp"
#include "tests/support/properties.hpp"

namespace soctwin::test {
namespace {

Trace trace_of_policy_run(const Scenario& scenario) {
    Trace trace;
    TraceCollector sink{trace};
    simulate(scenario, &sink);
    return trace;
}

TEST(Policies, OndemandSpendsItsFirstSampleAtTheLowestClock) {
    // 0.5 s of work at 1 GHz, of which two ticks of 4 ms run at half the speed and half the 2 W.
    const Result result = simulate(synthetic({"governor.cpu=ondemand"}));
    EXPECT_NEAR(result.time_s, 0.504, 1e-9);
    EXPECT_NEAR(result.devices.at("cpu").energy_j, 0.5 * 0.504 + 0.008 + 2 * 0.496, 1e-9);
    EXPECT_EQ(result.throttle_count, 0U);
    EXPECT_NEAR(simulate(synthetic({"governor.cpu=ondemand", "tunables.cpu.ondemand.sampling_rate=100000"})).time_s,
                0.55, 1e-9);
}

TEST(Policies, SchedutilRisesWhenPeltPassesFourFifthsOfTheClock) {
    // u tends to 0.5, and passes 0.4 after 76.1 ms; the next tick is at 80 ms.
    EXPECT_NEAR(simulate(synthetic({"governor.cpu=schedutil"})).time_s, 0.54, 1e-9);
}

TEST(Policies, SchedutilGivesAWakingTaskTheClockThatItLastNeeded) {
    // The second launch comes after a second's sleep, and starts at the top.
    const Result result = simulate(
        synthetic({"governor.cpu=schedutil", "workload.iterations=2", "platform.devices.cpu.launch_latency=1001ms"}));
    EXPECT_NEAR(result.time_s, 2.002 + 0.5 + 0.079 / 2 + 0.5, 1e-9);
}

TEST(Policies, MiserSlowsAStalledCoreMoreThanABusyOne) {
    const auto clock_mhz = [](const std::string& workload) {
        return simulate(exynos({"workload=" + workload, "split={big: 1}", "frequency.big=2GHz", "throttle=false",
                                "governor.big=miser-style"}))
            .devices.at("big")
            .mean_frequency_mhz;
    };
    EXPECT_GT(clock_mhz("polybench/syrk"), 1800);
    EXPECT_LT(clock_mhz("polybench/gemm"), clock_mhz("polybench/syrk") - 200);
}

TEST(Policies, TheDramClockBearsOnBandwidthLatencyAndPower) {
    const Settings stream{"workload.launches.0.demand={loads: 25000}",
                          "platform.devices.dram.operating_points=[[400 MHz, 0.5 V], [800 MHz, 1 V]]",
                          "platform.devices.dram.power={base: 1 W, clocked_base: 0.8, transfer_energy: 1 nJ/B}"};
    const auto run_with = [&](const Settings& more) {
        Settings settings = stream;
        settings.insert(settings.end(), more.begin(), more.end());
        return simulate(synthetic(settings));
    };
    const Result slow = run_with({"frequency.dram=400MHz"});
    EXPECT_NEAR(slow.time_s, 2, 0.01);
    EXPECT_NEAR(slow.devices.at("dram").energy_j, slow.time_s * (0.2 + 0.8 / 8) + 0.1 / 4, 1e-3);
    // It leaps to the top after one poll of 50 ms.
    EXPECT_NEAR(run_with({"governor.dram=simple_ondemand"}).time_s, 1.025, 0.005);

    const Settings latent{"platform.devices.dram.latency=10us", "platform.devices.dram.clocked_latency=0.5"};
    const double stalled_at_top = run_with(latent).devices.at("cpu").memory_stall_s;
    EXPECT_NEAR(
        run_with({latent[0], latent[1], "frequency.dram=400MHz"}).devices.at("cpu").memory_stall_s / stalled_at_top,
        1.5, 1e-6);
}

TEST(Policies, NoGovernorPassesItsCeilingOrTheCapOfATrip) {
    for (const std::string& governor : frequency_governor_names(DeviceKind::cpu)) {
        SCOPED_TRACE(governor);
        const Settings settings{"governor.big=" + governor, "governor.gpu=simple_ondemand",
                                "frequency={big: 1700MHz, gpu: 480MHz}", "workload.iterations=4"};
        const Trace free = trace_of_policy_run(exynos(settings));
        EXPECT_THAT(free.find(ChannelKind::frequency, "big")->value, testing::Each(testing::Le(1700)));
        EXPECT_THAT(free.find(ChannelKind::frequency, "gpu")->value, testing::Each(testing::Le(480)));
        Settings hot = settings;
        hot.emplace_back("platform.thermal.zones.cpu.trips.hot.temperature=0C");
        const Scenario capped = exynos(hot);
        const Trace held = trace_of_policy_run(capped);
        const std::vector<double>& clocks = held.find(ChannelKind::frequency, "big")->value;
        EXPECT_EQ(*std::max_element(clocks.begin() + 1, clocks.end()), governor == "powersave" ? 200 : 900);
        EXPECT_EQ(simulate(capped).throttle_count > 0, governor != "powersave");
    }
}

TEST(Policies, TracingDoesNotChangeAGovernedRun) {
    const Scenario scenario = exynos(
        {"governor.big=schedutil", "governor.dram=simple_ondemand", "workload.iterations=3", "trace.period=7ms"});
    Trace trace;
    TraceCollector sink{trace};
    EXPECT_EQ(simulate(scenario, &sink).energy_j, simulate(scenario).energy_j);
}

TEST(Policies, PowerAllocatorSettlesAtItsControlTemperature) {
    std::string points;
    for (int mhz = 100; mhz <= 4000; mhz += 50) points += fmt::format("[{} MHz, 1 V], ", mhz);
    check_property(
        [&] {
            const int control_c = pick(50, 80);
            // At 10 K/W from 20 C, less the 0.5 W that no clock governs; we tell it up to 30 % more or less.
            const double sustainable_w = ((control_c - 20) / 10.0 - 0.5) * pick(70, 130) / 100;
            const Trace trace = trace_of_policy_run(
                synthetic({"platform.devices.cpu.operating_points=[" + points + "]", "workload.iterations=500",
                           "platform.thermal.sensors.die.period=100ms", "trace.period=1s",
                           fmt::format("platform.thermal.zones.die={{sensors: all, policy: power_allocator, "
                                       "sustainable_power: {} W, integral_cutoff: 5 K, "
                                       "trips: {{warm: {{temperature: {} C, passive: true}}, hot: {{temperature: {} C, "
                                       "throttle: cpu}}}}}}",
                                       sustainable_w, control_c - 10, control_c)}));
            const std::vector<double>& readings = trace.find(ChannelKind::temperature, "die")->value;
            RC_ASSERT(readings.size() > 80U);
            for (std::size_t i = readings.size() - 20; i < readings.size(); ++i)
                RC_ASSERT(std::abs(readings[i] - control_c) < 0.5);
        },
        12);
}

TEST(Policies, ZonesThrottleTheirOwnDevicesAndACriticalTripEndsTheRun) {
    const std::string zone =
        "platform.thermal.zones.gpu={sensors: gpu, policy: step_wise, trips: {hot: {temperature: 30 C, ";
    const Result throttled = simulate(exynos({zone + "throttle: gpu}}}", "start=29C", "frequency.big=900MHz"}));
    EXPECT_LT(throttled.devices.at("gpu").mean_frequency_mhz, 300);
    EXPECT_EQ(throttled.devices.at("big").throttled_s, 0);
    const Result stopped = simulate(exynos({zone + "critical: true}}}", "start=25C"}));
    EXPECT_EQ(stopped.status, "shutdown");
    EXPECT_THAT(stopped.limit, testing::HasSubstr("zone 'gpu' read 30 C"));
}

TEST(Policies, AGovernorMustSuitItsDevice) {
    EXPECT_THAT(input_error_of([] { exynos({"governor.gpu=ondemand"}); }),
                testing::HasSubstr("unknown gpu governor 'ondemand'"));
    EXPECT_THAT(input_error_of([] { exynos({"tunables.big.ondemnd.up_threshold=80"}); }),
                testing::HasSubstr("did you mean 'ondemand'"));
    EXPECT_THAT(input_error_of([] { exynos({"tunables.bog.ondemand.up_threshold=80"}); }),
                testing::HasSubstr("did you mean 'big'"));
}

}  // namespace
}  // namespace soctwin::test
