#include <cmath>

#include "platform-models/memory/memory_system.hpp"
#include "platform-models/power/power_model.hpp"
#include "tests/support/platforms.hpp"
#include "tests/support/support.hpp"

namespace soctwin {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;

Platform synthetic_soc() { return load_platform(test::source_dir() / "tests/fixtures/synthetic-soc.yaml"); }

/// Grants out of 10, to a master of priority 1 and weight 1, and three of priority 0 and weights 1, 1 and 2.
std::vector<double> grants(Arbitration rule, std::vector<double> demands) {
    std::vector<BytesPerSecond> rates(demands.begin(), demands.end());
    const Arbiter arbiter{rule, {{1, 1}, {0, 1}, {0, 1}, {0, 2}}};
    for (std::size_t i = 0; i < rates.size(); ++i)
        demands[i] = std::min(rates[i], arbiter.available(BytesPerSecond{10}, rates, i)).value();
    return demands;
}

TEST(Arbiter, GrantsWorkedOutByHand) {
    EXPECT_THAT(grants(Arbitration::priority, {1, 2, 3, 4}), ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(grants(Arbitration::priority, {4, 1, 9, 9}), ElementsAre(4, 1, 2.5, 2.5));
    EXPECT_THAT(grants(Arbitration::priority, {12, 1, 1, 1}), ElementsAre(10, 0, 0, 0));
    EXPECT_THAT(grants(Arbitration::fair, {12, 1, 9, 9}), ElementsAre(DoubleEq(3), 1, DoubleEq(3), DoubleEq(3)));
    EXPECT_THAT(grants(Arbitration::weighted, {12, 1, 9, 9}), ElementsAre(2.25, 1, DoubleEq(2.25), DoubleEq(4.5)));
}

TEST(DramModel, TheCpuQueuesBehindTheGpuButNotTheOtherWayRound) {
    Platform platform = synthetic_soc();
    test::device_of(platform, "dram").dram() = {BytesPerSecond{1e9}, Seconds{100e-9}, 0, 1, 0, Arbitration::priority};
    // Each does nothing but wait for one line after another: t = 100 ns / (1 - 25 ns / the other's t).
    GroupCost chase;
    chase.exposed_misses = 1;
    chase.traffic = Bytes{25};
    const BusLoad load{&chase, megahertz(500), 1};
    const std::vector<Hertz> rates = dram_model_of(platform, MemoryId{0}).share({load, load});
    EXPECT_NEAR((1 / rates[1]).value(), 100e-9, 1e-15);
    EXPECT_NEAR((1 / rates[0]).value(), 100e-9 / 0.75, 1e-15);
    EXPECT_DOUBLE_EQ(dram_model_of(platform, MemoryId{0}).alone(load).value(), rates[1].value());

    test::device_of(platform, "dram").dram().lower_priority_delay = 1;
    EXPECT_NEAR((1 / dram_model_of(platform, MemoryId{0}).share({load, load})[1]).value(), 125e-9, 1e-15);
}

TEST(DramModel, HalfTheClockHalvesTheBandwidthAndStretchesTheClockedLatency) {
    Platform platform = synthetic_soc();
    test::device_of(platform, "dram").dram() = {BytesPerSecond{1e9}, Seconds{100e-9}, 0.4, 0, 0, Arbitration::priority};
    DramModel model = dram_model_of(platform, MemoryId{0});
    model.set_clock(megahertz(400));
    EXPECT_DOUBLE_EQ(model.capacity().value(), 0.5e9);
    EXPECT_DOUBLE_EQ(model.latency(0).value(), 140e-9);
}

TEST(DramModel, SeveralBanksQueueNearlyAsErlangsFormulaSays) {
    Platform platform = synthetic_soc();
    Dram& dram = test::device_of(platform, "dram").dram();
    dram = {BytesPerSecond{1e9}, Seconds{100e-9}, 0, 1, 0, Arbitration::fair};
    for (const int banks : {1, 2, 8}) {
        dram.banks = banks;
        for (const double load : {0.2, 0.5, 0.8}) {
            double blocked = 1;
            for (int k = 1; k <= banks; ++k) blocked = banks * load * blocked / (k + banks * load * blocked);
            const double wait = blocked / (1 - load * (1 - blocked)) / (banks * (1 - load));
            EXPECT_NEAR(dram_model_of(platform, MemoryId{0}).latency(load) / dram.latency, 1 + wait, 0.04);
        }
    }
}

TEST(GroupCost, OnlyACpusCyclesScaleWithItsClock) {
    Device cpu = test::device_of(synthetic_soc(), "cpu");
    std::get<Cpu>(cpu.model).core = {2, 1, 1, 4, 3, 100};
    cpu.processor().memory.l1_miss_cycles = 10;
    cpu.processor().memory.stream_overlap = 4;
    Demand demand;
    demand.flops = 8;
    demand.integer_ops = 11;
    demand.accesses = {{1, 0, Bytes{4}, {1}, {}}};
    // 64 items of (20 instructions at 2 a cycle, and 3 of overhead), 100 for the group, and 4 lines.
    const GroupCost cost = group_cost(cpu, demand, {1, {4096, 1, 1}, {64, 1, 1}});
    EXPECT_DOUBLE_EQ(cost.time(megahertz(1000), Seconds{200e-9}).value(), (64 * 13 + 100 + 40) * 1e-9 + 200e-9);
    EXPECT_DOUBLE_EQ(cost.time(megahertz(500), Seconds{200e-9}).value(), (64 * 13 + 100 + 40) * 2e-9 + 200e-9);
    EXPECT_DOUBLE_EQ(cost.traffic.value(), 256);
}

TEST(GroupCost, AShaderCoreTakesItsSlowestPipePlusOverheads) {
    Device gpu = test::device_of(synthetic_soc(), "gpu");
    std::get<Gpu>(gpu.model).core = TripipeCore{2, 2, 8, 256, 16, 1, 50};
    gpu.processor().memory.l1_miss_cycles = 8;
    const auto cycles = [&](double flops, double width, double loads, double texture_reads) {
        const Demand demand{flops, 0, width, texture_reads, {}, {{loads, 0, Bytes{4}, {1}, {}}}, 1, {}};
        return group_cost(gpu, demand, {1, {4096, 1, 1}, {64, 1, 1}}).time(Hertz{1}, {}).value();
    };
    const double overheads = 64 + 50;
    EXPECT_DOUBLE_EQ(cycles(40, 1, 2, 0), overheads + 64 * 10);
    EXPECT_DOUBLE_EQ(cycles(64, 16, 2, 0), overheads + 64 * 4);
    EXPECT_DOUBLE_EQ(cycles(40, 1, 20, 0), overheads + 64 * 20 + 4 * 8);
    EXPECT_DOUBLE_EQ(cycles(40, 1, 2, 30), overheads + 64 * 30);
}

TEST(GroupCost, StallsOverlapByTheSoftMaximum) {
    GroupCost cost;
    cost.memory_pipe_cycles = 3;
    cost.exposed_misses = 1;
    EXPECT_DOUBLE_EQ(cost.time(Hertz{1}, Seconds{4}).value(), 7);
    EXPECT_DOUBLE_EQ(cost.time(Hertz{1}, Seconds{}, Seconds{4}).value(), 4);
    cost.overlap = 2;
    EXPECT_DOUBLE_EQ(cost.time(Hertz{1}, Seconds{4}).value(), 5);
    cost.transfer_overlap = 3;
    EXPECT_DOUBLE_EQ(cost.time(Hertz{1}, Seconds{}, Seconds{4}).value(), std::cbrt(27 + 64));
}

TEST(GroupCost, AWalkOverMorePagesThanTheTlbHoldsMissesAtEveryStep) {
    Device cpu = test::device_of(synthetic_soc(), "cpu");
    cpu.processor().memory.tlb = {32, 10, 0};
    const auto miss_cycles = [&](double pages) {
        Demand demand;
        demand.loops = {100, pages};
        demand.accesses = {{1, 0, Bytes{4}, {0}, {0, 2048}}};
        return group_cost(cpu, demand, {1, {1, 1, 1}, {1, 1, 1}}).miss_cycles;
    };
    EXPECT_DOUBLE_EQ(miss_cycles(32), 32 * 10);
    EXPECT_DOUBLE_EQ(miss_cycles(64), 100 * 64 * 10);
}

TEST(GroupCost, AVectorWiderThanThePipeTakesSeveralOperations) {
    const auto cycles = [](const char* device, double operations, double bytes) {
        Demand demand;
        demand.integer_ops = demand.vector_integer_ops = operations;
        demand.vector_integer_size = Bytes{bytes};
        return group_cost(test::device_of(synthetic_soc(), device), demand, {}).executing(Hertz{1}).value();
    };
    for (const char* device : {"cpu", "gpu"}) {
        EXPECT_DOUBLE_EQ(cycles(device, 100, 64), cycles(device, 400, 16));
        EXPECT_DOUBLE_EQ(cycles(device, 100, 8), cycles(device, 100, 16));
    }
}

TEST(DramModel, CoresQueueBehindEachOtherHoweverTheyAreGrouped) {
    Platform platform = synthetic_soc();
    Dram& dram = test::device_of(platform, "dram").dram();
    dram = {BytesPerSecond{1e9}, Seconds{100e-9}, 0, 1, 0, Arbitration::fair};
    // With three others: t = 100 ns / (1 - 3 * 25 ns / t).
    GroupCost chase;
    chase.exposed_misses = 1;
    chase.traffic = Bytes{25};
    const BusLoad two{&chase, megahertz(500), 2};
    const auto time_of_four_s = [&] {
        return 1 / dram_model_of(platform, MemoryId{0}).alone({&chase, two.clock, 4}).value();
    };
    EXPECT_NEAR(time_of_four_s(), 175e-9, 1e-15);
    EXPECT_NEAR(1 / dram_model_of(platform, MemoryId{0}).share({two, two})[0].value(), 175e-9, 1e-14);

    // t = 100 ns * (1 + 2 * 75 ns / t), and then with bytes that take the bus twice as long.
    dram.curve = {{0, 1}, {1, 3}};
    EXPECT_NEAR(time_of_four_s(), (50 + std::sqrt(2500 + 15000)) * 1e-9, 1e-15);
    dram.write_cost = 2;
    chase.written = chase.traffic;
    EXPECT_NEAR(time_of_four_s(), (50 + std::sqrt(2500 + 30000)) * 1e-9, 1e-15);
}

TEST(PowerModel, ValuesWorkedOutByHand) {
    PowerModel model;
    model.capacitance = Farads{300e-12};
    model.idle_capacitance = Farads{50e-12};
    model.stalled_activity = 0.4;
    model.leakage = {Watts{0.1}, Kelvin{20}, 3};
    const OperatingPoint point{megahertz(2000), Volts{1.2}};
    EXPECT_DOUBLE_EQ(core_activity(model, 0.5), 0.7);
    EXPECT_DOUBLE_EQ(dynamic_power(model, point, 0.5).value(), 200e-12 * 1.44 * 2e9);
    EXPECT_DOUBLE_EQ(reference_leakage(model, point).value() * leakage_growth(model, Celsius{100}), 0.1 * 1.728 * 4);
    model.fixed_voltage = Volts{1};
    EXPECT_DOUBLE_EQ(dynamic_power(model, point, 0.5).value(), 0.4);
}

}  // namespace
}  // namespace soctwin
