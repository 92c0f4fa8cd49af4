#include <cmath>

#include "common/trace/capture.hpp"
#include "sim/analytic/optic.hpp"
#include "sim/analytic/two_point.hpp"
#include "sim/optimize/classify.hpp"
#include "tests/sim/scenarios.hpp"

namespace soctwin::test {
namespace {

using namespace analytic;

TEST(OpticEquations, CoExecution) {
    const Seconds cpu{10};
    const Seconds gpu{15};
    EXPECT_DOUBLE_EQ(co_execute(cpu, gpu).time.value(), 6);
    EXPECT_DOUBLE_EQ(co_execute(cpu, gpu).cpu_share, 0.6);
    // After 2 s the other 0.8 of the work takes 16 s: 0.2 + (E - 2) / 20 + E / 15 = 1.
    const ThrottledRun early{Seconds{2}, Seconds{18}};
    EXPECT_NEAR(co_execute(cpu, gpu, early).time.value(), 54.0 / 7, 1e-12);
    EXPECT_NEAR(co_execute(cpu, gpu, early).cpu_share, 0.2 + (54.0 / 7 - 2) / 20, 1e-12);
    EXPECT_DOUBLE_EQ(co_execute(cpu, gpu, ThrottledRun{Seconds{7}, Seconds{18}}).time.value(), 6);
    EXPECT_DOUBLE_EQ(co_execute(cpu, gpu, std::nullopt, 0.5).time.value(), 7.5);
    // 2 / 15 + (E - 2) / 30 + E / 15 = 1.
    EXPECT_NEAR(co_execute(cpu, gpu, early, 0.5).time.value(), 28.0 / 3, 1e-12);
}

TEST(OpticEquations, Throttling) {
    const CoreHeat heat{KelvinPerWatt{10}, Seconds{1}, Celsius{0}};
    const ClockedPower set{megahertz(2000), Watts{10}};
    const Celsius start{50};
    ThermalLimit limit{Celsius{75}, KelvinPerWatt{1}, {megahertz(1000), Watts{5}}};
    EXPECT_NEAR(heat.after(Seconds{1}, set.power, start).value(), 100 - 50 / M_E, 1e-12);
    EXPECT_FALSE(heat.time_between(start, limit.trip, Watts{7}));
    const auto run = [&](double time_s) { return throttle(Seconds{time_s}, set, start, heat, limit); };
    EXPECT_FALSE(run(0.69));
    // It falls to 70 C in ln 1.25 s and climbs back in ln 1.2 s: 0.58779e9 cycles in 0.40547 s, four times over.
    EXPECT_NEAR(run(2)->until_limit.value(), M_LN2, 1e-12);
    EXPECT_NEAR(run(2)->time.value(), 0.69315 + 4 * 0.40547 + 0.22314 + 0.03941 / 2, 1e-4);
    EXPECT_NEAR(run(1.9)->time.value(), 0.69315 + 4 * 0.40547 + 0.06255, 1e-4);
    limit.throttled.power = Watts{8};
    EXPECT_NEAR(run(2)->time.value(), M_LN2 + 2 * (2 - M_LN2), 1e-12) << "it never cools below the trip";
}

TEST(OpticEquations, CpuAndPowerScaling) {
    // α = 0.5 and β = 0.1, so 14 s are 10 s of computing, 5 s of memory and 1 s hidden.
    const CpuScaling scaling{10, 0.2};
    EXPECT_NEAR(scaling.time({1200, 200, 50}, Seconds{14}, megahertz(2000), megahertz(1000)).value(), 18 + 5, 1e-12);
    const Farads switched = switched_capacitance(Watts{4.5}, Watts{0.5}, {megahertz(1000), Volts{2}});
    EXPECT_DOUBLE_EQ(busy_power(switched, Watts{0.1}, {megahertz(500), Volts{1}}).value(), 0.6);
}

TEST(OpticEquations, GpuScaling) {
    // Half of the 600 miss cycles follow the latency, which halves with the clock. Each overhead is 100 cycles.
    const GpuScaling scaling{0, Seconds{100e-9}, 2, 0};
    GpuCounters counters{1000, 900, 300, 200, 800, 100, 50};
    const auto cycles_at = [&](double mhz) {
        return scaling.time(counters, megahertz(500), megahertz(mhz)) * megahertz(mhz);
    };
    EXPECT_NEAR(cycles_at(500), 1000, 1e-9);
    EXPECT_NEAR(cycles_at(250), 200 + 450 + 200, 1e-9);
    counters.arithmetic_instructions = 700;
    EXPECT_NEAR(cycles_at(250), 700 + 200, 1e-9);
}

TEST(OpticRegressions, RecoverKnownFunctionsBetweenTheirObservations) {
    const auto additive = [](double x, double y) { return std::sin(2 * x) + y * y; };
    const auto crossed = [](double x, double y) { return 1 + 2 * x - y + 3 * x * y; };
    std::vector<Observation> of_additive;
    std::vector<Observation> of_crossed;
    for (int i = 0; i <= 10; ++i) {
        for (int j = 0; j <= 10; ++j) {
            of_additive.push_back({{i / 10.0, j / 10.0}, additive(i / 10.0, j / 10.0)});
            of_crossed.push_back({{i / 10.0, j / 10.0}, crossed(i / 10.0, j / 10.0)});
        }
    }
    EXPECT_NEAR(AdditiveModel{of_additive}({0.77, 0.33}), additive(0.77, 0.33), 2e-3);
    EXPECT_NEAR(InteractionModel{of_crossed}({0.77, 0.33}), crossed(0.77, 0.33), 2e-3);
    EXPECT_NEAR(InteractionModel{of_crossed}({50, 0}), crossed(1, 0), 2e-3) << "it holds its edge";
}

/// Synthetic captures: rates grow with the root of the clock, and the CPU slows by a tenth of the GPU's GB/s.
void write_stream_captures(const Scratch& scratch, bool together) {
    int count = 0;
    const auto capture = [&](double cpu_mhz, double gpu_mhz) {
        TraceHeader header{TraceOrigin::measured, "", {{"experiment", "stream"}, {"status", "complete"}}};
        const double gpu_gbs = std::sqrt(gpu_mhz / 100);
        const auto add = [&](const std::string& device, double mhz, double gbs) {
            header.attributes["frequency_mhz." + device] = std::to_string(mhz);
            header.attributes["bandwidth_bytes_per_s." + device] = std::to_string(gbs * 1e9);
        };
        if (cpu_mhz > 0) add("big", cpu_mhz, std::sqrt(cpu_mhz / 100) / (1 + gpu_gbs / 10));
        if (gpu_mhz > 0) add("gpu", gpu_mhz, gpu_gbs);
        CaptureWriter{scratch.path("stream/" + std::to_string(++count)), header}.flush();
    };
    for (const double cpu_mhz : {0, 400, 900, 1600}) {
        for (const double gpu_mhz : {0, 100, 400, 900}) {
            if (together || cpu_mhz == 0 || gpu_mhz == 0) capture(cpu_mhz, gpu_mhz);
        }
    }
}

TEST(OpticContention, IsFittedFromCaptures) {
    const Scratch scratch;
    const Platform platform = load_platform("exynos5422");
    const StreamRuns simulated{{{"", {}, 1, {}}}, {{"", {}, 1, {}}}, {}};
    write_stream_captures(scratch, true);
    const StreamRuns runs = read_stream_captures({scratch.path("stream")}, platform,
                                                 {id_of(platform, "big"), id_of(platform, "gpu")}, simulated);
    const auto steady = [](double gbs) { return RequestRates{BytesPerSecond{gbs * 1e9}, BytesPerSecond{gbs * 1e9}}; };
    EXPECT_NEAR(RateModel{runs.cpu}(1, 1.44, steady(3)).mean.value(), 3.6e9, 1e7);
    EXPECT_NEAR(SlowdownModel{runs.together}(steady(3.5), steady(2.5)), 0.25, 0.01);

    const Scratch lacking;
    write_stream_captures(lacking, false);
    EXPECT_THAT(input_error_of([&] {
                    read_stream_captures({lacking.path("stream")}, platform,
                                         {id_of(platform, "big"), id_of(platform, "gpu")}, simulated);
                }),
                testing::HasSubstr("0 co-runs"));
}

TEST(OpticOnTheTwin, FindsTheSyntheticSocsThermalConstants) {
    const BoardHeat heat = *measure_heat(synthetic(), synthetic_cpu, 1);
    EXPECT_NEAR(heat.core.resistance.value(), 10, 0.15);
    EXPECT_NEAR(heat.core.time_constant.value(), 10, 0.2);
    EXPECT_NEAR(heat.core.unpowered.value(), 20, 0.1);
    EXPECT_FALSE(heat.limit);
}

TEST(OpticOnTheTwin, ThrottlingAndContentionEachMoveWorkOffTheCpu) {
    const Scenario hot =
        synthetic({"workload.iterations=100",
                   "platform.thermal.zones.z={sensors: die, trips: {hot: {temperature: 40 C, cap: {cpu: 500 MHz}}}}"});
    const Optic optic{hot, {{synthetic_cpu, synthetic_gpu}}};
    const ClockPoints top = hot.conditions.requested_points;
    EXPECT_NEAR(optic.predict(top, OpticVariant::no_thermal).setting.shares[synthetic_cpu], 2.0 / 3, 1e-3);
    // 2.5 W reach the trip after 10 ln 5 s; holding 39.5 C then takes 1.95 W, or 725 MHz.
    const double onset_s = 10 * std::log(5);
    const double time_s = (1 - onset_s * (0.02 - 0.0145)) / (0.01 + 0.0145);
    EXPECT_NEAR(optic.predict(top, OpticVariant::no_contention).score.time_s, time_s, 0.02 * time_s);

    const Scenario streaming =
        synthetic({"workload.launches.0={kernel: a, global: [640000], local: [64], demand: {flops: 20, loads: 12}}",
                   "platform.devices.dram.bandwidth=3 GB/s", "platform.devices.dram.latency=100 ns",
                   "platform.devices.dram.queueing=1"});
    const Optic crowded{streaming, {streaming.devices}};
    const auto cpu_share = [&](OpticVariant variant) {
        return crowded.predict(streaming.conditions.requested_points, variant).setting.shares[synthetic_cpu];
    };
    EXPECT_LT(cpu_share(OpticVariant::whole), cpu_share(OpticVariant::no_contention) - 0.005);
}

TEST(TwoPointEquations, ByHand) {
    // T = 8e9 / f + 2, and the constants 1 nF and 3 nF.
    const TwoPointDevice device{{{megahertz(200), Volts{1}}, Seconds{42}, Watts{0.3}, Watts{0.1}, 0.02},
                                {{megahertz(2000), Volts{1}}, Seconds{6}, Watts{6.5}, Watts{0.5}, 0.2}};
    EXPECT_NEAR(device.time(megahertz(1000)).value(), 10, 1e-12);
    EXPECT_NEAR(device.power({megahertz(1000), Volts{0.5}}, Watts{0.2}).value(), 0.7, 1e-12);
    EXPECT_NEAR(device.ipc_drop(megahertz(1000)), 0.1, 1e-12);
    const std::vector<Seconds> alone{Seconds{30}, Seconds{10}};
    EXPECT_DOUBLE_EQ(balance(alone)[0], 1.0 / (1 + 3));
    EXPECT_DOUBLE_EQ(concurrent_time(alone, {0.5, 0.5}, {0, 0}).value(), 15);
    EXPECT_DOUBLE_EQ(concurrent_time(alone, {0.25, 0.75}, {0, 0.25}).value(), 10);
}

TEST(TwoPointOnTheTwin, SeesTheGpuSlowedOnlyWhereTheBusLetsTheCpuDelayIt) {
    const auto time_s = [](const std::string& arbitration) {
        // Either device alone fills the bus.
        const Scenario scenario = synthetic(
            {"workload.launches.0.demand={loads: 25000}", "platform.devices.dram.arbitration=" + arbitration});
        return TwoPoint{scenario, {{synthetic_cpu, synthetic_gpu}}}
            .predict(scenario.conditions.requested_points)
            .score.time_s;
    };
    EXPECT_NEAR(time_s("fair") / time_s("priority"), 2, 0.05);
}

TEST(Classify, FollowsTheEquationsAndThresholds) {
    const auto of = [](double gpu_s, double best_s, double cpu_s) {
        SplitTimes times;
        times.fill(Seconds{best_s});
        times.front() = Seconds{gpu_s};
        times.back() = Seconds{cpu_s};
        return classify(times);
    };
    EXPECT_DOUBLE_EQ(of(10, 8, 30).corun_indicator, 0.8);
    EXPECT_DOUBLE_EQ(of(10, 8, 30).device_indicator, 2);
    EXPECT_DOUBLE_EQ(of(30, 12, 10).corun_indicator, 1);
    EXPECT_EQ(of(10, 8.4, 30).kind, CorunClass::corun_friendly);
    EXPECT_EQ(of(10, 8.5, 14.1).kind, CorunClass::gpu_dominant);
    EXPECT_EQ(of(14.1, 9, 10).kind, CorunClass::cpu_dominant);
    EXPECT_EQ(of(10, 9, 13.9).kind, CorunClass::performance_similar);
}

}  // namespace
}  // namespace soctwin::test
