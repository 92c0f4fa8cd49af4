// Each SystemC module alone, with stand-ins on its ports.

#include <cmath>

#include "platform-models/governors/frequency_policy.hpp"
#include "platform-models/memory/memory_system.hpp"
#include "platform-models/systemc/event_kernel.hpp"
#include "platform-models/systemc/soc.hpp"
#include "tests/support/platforms.hpp"
#include "tests/support/support.hpp"

namespace soctwin {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

constexpr double picoseconds = 1e-11;

/// Stands on the far side of any port, and notes what it is told.
struct Probe final : JobListener,
                     PowerInput,
                     MemoryBus,
                     BusClient,
                     TrafficInput,
                     HeatReceiver,
                     ClockListener,
                     TickListener,
                     Thermometer,
                     CoolingDevice,
                     LoadMeter {
    BusClient* client = nullptr;
    Celsius celsius{60};
    double load = 0;
    BusTerms offered_terms;

    std::vector<double> times_s;
    std::vector<std::size_t> counts;
    Hertz pace;
    BytesPerSecond traffic;
    std::vector<PowerDraw> draws;
    BusLoad offered_load;
    std::size_t cooling = 0;

    void job_finished() override { tick(); }
    void tick() override { times_s.push_back(to_seconds(now()).value()); }
    void set_activity(std::size_t busy_cores, double /*activity*/) override { counts.push_back(busy_cores); }
    void set_traffic(BytesPerSecond rate) override { traffic = rate; }
    void offer(const BusLoad& offered) override {
        offered_load = offered;
        client->set_pace(offered.cost ? pace_alone(offered) : Hertz{});
    }
    Hertz offered_pace_alone() const override { return pace_alone(offered_load); }
    Hertz pace_alone(const BusLoad& offered) const override { return 1 / offered.cost->executing(offered.clock); }
    BytesPerSecond capacity() const override { return offered_terms.capacity; }
    const BusTerms& terms() override { return offered_terms; }
    void set_pace(Hertz granted) override { pace = granted; }
    void set_draws(const std::vector<PowerDraw>& given) override { draws = given; }
    Watts power() override { return {}; }
    Joules energy() override { return {}; }
    void clock_changed(ClockState state) override { counts.push_back(state.point); }
    Celsius reading() const override { return celsius; }
    void request_cooling(const sc_core::sc_object& /*requester*/, std::size_t state) override { cooling = state; }
    std::size_t cooling_state() const override { return cooling; }
    Usage usage() const override {
        const Seconds busy = load * to_seconds(now());
        return {busy, busy, busy, load};
    }
};

/// The settings are the synthetic SoC's: two cores that draw 1 W each at 1 GHz, and a die of 1 J/K behind 10 K/W.
struct TestBench : testing::Test {
    Platform platform = load_platform(test::source_dir() / "tests/fixtures/synthetic-soc.yaml");
    Device& cpu = test::device_of(platform, "cpu");
    const Clock& cpu_clock = platform.clocks[cpu.clock];
    EventKernel kernel;
    EventKernel::Scope scope{kernel};
    RunMonitor monitor{"monitor"};
    Probe probe;

    void run_until_s(double time_s) { kernel.run_until(to_time(Seconds{time_s})); }
};

GroupCost million_cycles() {
    GroupCost cost;
    cost.serial_cycles = 1e6;
    return cost;
}

TEST_F(TestBench, AProcessorRunsItsWavesAtTheClockOfTheMoment) {
    Processor processor{"processor", cpu, cpu_clock, {1, 1}};
    probe.client = &processor;
    processor.bus.bind(probe);
    processor.power.bind(probe);
    processor.listeners.bind(probe);
    processor.run.bind(monitor);
    kernel.elaborate();
    const GroupCost cost = million_cycles();
    processor.start({&cost, milliseconds(1), cpu.cores, 10, 1, 1});
    // Four of the 11 waves are done when a trip halves the clock.
    run_until_s(0.005);
    processor.clock_changed({0, 1});
    run_until_s(1);
    EXPECT_THAT(probe.times_s, ElementsAre(DoubleNear(0.019, picoseconds)));
    EXPECT_THAT(probe.counts, ElementsAre(2, 2, 1, 0));
    EXPECT_NEAR(processor.close_account().throttling.value(), 0.007, picoseconds);
}

TEST_F(TestBench, ABusSlowsOneMasterWhenAnotherWithPriorityStarts) {
    DramBus bus{"bus", dram_model_of(platform, MemoryId{0}), platform.clock_of(platform.main_memory()), 1};
    Probe gpu;
    bus.socket(0).client.bind(probe);
    bus.socket(1).client.bind(gpu);
    bus.power.bind(probe);
    kernel.elaborate();
    // Each wants 80 of the 100 MB/s.
    GroupCost cost = million_cycles();
    cost.traffic = Bytes{80e3};
    bus.socket(0).offer({&cost, megahertz(1000), 1});
    EXPECT_NEAR(probe.pace.value(), 1000, 1e-6);
    bus.socket(1).offer({&cost, megahertz(1000), 1});
    EXPECT_NEAR(probe.pace.value(), 250, 1e-6);
    EXPECT_NEAR(gpu.pace.value(), 1000, 1e-6);
    run_until_s(2);
    EXPECT_NEAR(bus.bytes_moved().value(), 200e6, 1);
    EXPECT_NEAR(probe.traffic.value(), 100e6, 1);
}

TEST_F(TestBench, AMeterFollowsActivityAndClock) {
    cpu.power.leakage = {Watts{0.1}, Kelvin{10}};
    PowerMeter meter{"meter", cpu, cpu_clock, 1, true};
    meter.heat.bind(probe);
    kernel.elaborate();
    meter.set_activity(1, 1);
    EXPECT_NEAR(probe.draws.at(0).at(1).value(), 0.25 + 0.1 + 1, 1e-12);
    EXPECT_NEAR(probe.draws.at(1).at(1).value(), 0.25 + 0.1, 1e-12);
    meter.clock_changed({0, 0});
    EXPECT_NEAR((probe.draws.at(0).at(2) + probe.draws.at(1).at(2)).value(), 0.5 + 0.4 + 0.5, 1e-12);
}

TEST_F(TestBench, AClockKeepsToTheStrictestCap) {
    ClockDomain clock{"clock", cpu_clock, 1};
    clock.listeners.bind(probe);
    run_until_s(1);
    clock.request_cooling(monitor, 1);
    clock.request_cooling(clock, 0);
    run_until_s(3);
    clock.request_cooling(monitor, 0);
    EXPECT_THAT(probe.counts, ElementsAre(0, 1));
    EXPECT_NEAR(clock.cycles(), 2e9, 1);
    EXPECT_NEAR(clock.throttling().capped.value(), 2, picoseconds);
}

/// The synthetic SoC's network at 20 C, with one source.
struct NetworkBench : TestBench {
    std::optional<ThermalModule> module;
    HeatReceiver* input = nullptr;

    void start(const Sensor& sensor, const PowerDraw& draw) {
        Thermal& thermal = platform.thermal;
        thermal.sensors = {sensor};
        thermal.zones.clear();
        module.emplace("thermal", thermal, LeakyNetwork{thermal, {thermal.network, Celsius{20}}, Celsius{20}});
        module->run.bind(monitor);
        input = &module->add_input({cpu.heats.front()}, cpu.power);
        input->set_draws({draw});
    }
};

TEST_F(NetworkBench, ItWarmsAsTheClosedFormSaysAndReportsRunaway) {
    start({"die", cpu.heats.front(), Seconds{1}, {}, {}, {}}, {Watts{30}});
    run_until_s(5.5);
    EXPECT_NEAR(module->sensor(0).reading().value(), 20 + 300 * (1 - std::exp(-0.5)), 1e-9);
    EXPECT_NEAR(input->energy().value(), 165, 1e-9);
    EXPECT_FALSE(monitor.has_stopped());
    run_until_s(20);
    EXPECT_EQ(monitor.status().outcome, Outcome::runaway);
    // It passes 200 C at 10 ln 2.5 = 9.163 s, which the next leakage step finds.
    EXPECT_NEAR(to_seconds(now()).value(), 9.2, picoseconds);
    EXPECT_LT(monitor.status().events, 20U);
}

TEST_F(NetworkBench, ASensorHoldsARoundedReadingUntilItsNextPoll) {
    start({"die", cpu.heats.front(), Seconds{1}, {}, Kelvin{1}, Kelvin{2}}, {Watts{10}});
    run_until_s(0.9);
    EXPECT_EQ(module->sensor(0).reading().value(), 22);
    // The node is at 29.52 C after a second.
    run_until_s(2);
    EXPECT_EQ(module->sensor(0).peak().value(), 32);
    EXPECT_NEAR(module->sensor(0).mean().value(), 27, 1e-9);
}

TEST_F(NetworkBench, AChangeFromOutsideUndoesWhatWasWorkedAhead) {
    start({"die", cpu.heats.front(), milliseconds(10), {}, {}, {}}, {Watts{10}});
    run_until_s(4.005);
    input->set_draws({{Watts{}}});
    run_until_s(8.001);
    EXPECT_NEAR(module->sensor(0).reading().value(), 20 + 100 * (1 - std::exp(-0.4005)) * std::exp(-0.3995), 1e-9);
    EXPECT_NEAR(module->sensor(0).peak().value(), 20 + 100 * (1 - std::exp(-0.4005)) * std::exp(-0.0005), 1e-9);
    EXPECT_NEAR(input->energy().value(), 40.05, 1e-9);
}

TEST_F(NetworkBench, LeakageFollowsTheTemperatureInSteps) {
    cpu.power.leakage.doubling = Kelvin{10};
    start({"die", cpu.heats.front(), milliseconds(50), {}, {}, {}}, {Watts{3}, Watts{0.5}});
    double die_c = 20;
    double energy_j = 0;
    for (int step = 0; step < 400; ++step) {
        const double power_w = 3 + 0.5 * std::exp2((die_c - 60) / 10);
        energy_j += 0.05 * power_w;
        die_c += (20 + 10 * power_w - die_c) * (1 - std::exp(-0.005));
    }
    run_until_s(20);
    EXPECT_NEAR(input->energy().value(), energy_j, 1e-9);
    run_until_s(20.01);
    EXPECT_NEAR(module->sensor(0).reading().value(), die_c, 1e-9);
}

TEST_F(TestBench, AZoneCapsAtItsTripReleasesBelowItsHysteresisAndShutsDown) {
    const ThermalZone zone{
        "zone",
        {0},
        "threshold",
        {},
        {},
        true,
        {{"hot", Celsius{70}, Kelvin{5}, false, {{cpu.clock, 1, 1}}}, {"off", Celsius{90}, {}, true, {}}}};
    ThermalGovernor governor{"zone", zone, make_thermal_policy(zone, platform), true};
    governor.coolers.at(0).device.bind(probe);
    governor.run.bind(monitor);
    kernel.elaborate();
    std::vector<std::size_t> states;
    for (const double reading_c : {69, 70, 66, 64, 90}) {
        EXPECT_FALSE(monitor.has_stopped());
        governor.tick(Celsius{reading_c});
        states.push_back(probe.cooling);
    }
    EXPECT_THAT(states, ElementsAre(0, 1, 1, 0, 1));
    EXPECT_EQ(monitor.status().outcome, Outcome::shutdown);
}

TEST_F(TestBench, AFrequencyGovernorFollowsTheLoadUpToItsCeiling) {
    const yaml::Node defaults = yaml::Node::map();
    ClockDomain clock{"clock", cpu_clock, 0};
    FrequencyGovernor governor{"governor", make_frequency_policy("ondemand", cpu_clock, yaml::Value{defaults}),
                               cpu_clock.points, 1};
    governor.clock.bind(clock);
    governor.loads.bind(probe);
    governor.run.bind(monitor);
    probe.load = 1;
    run_until_s(0.1);
    governor.tick();
    EXPECT_EQ(clock.state().point, 1U);
    governor.set_ceiling(0);
    run_until_s(0.2);
    governor.tick();
    EXPECT_EQ(clock.state().point, 0U);
}

TEST_F(TestBench, TheSocIsOneModuleThatRunsAJobWithoutTheRuntime) {
    Soc soc{"soc", platform, default_conditions(platform)};
    Processor& processor = soc.processor(test::id_of(platform, "cpu"));
    processor.listeners.bind(probe);
    kernel.elaborate();
    const GroupCost cost = million_cycles();
    processor.start({&cost, {}, cpu.cores, 500, 0, 0});
    run_until_s(1);
    EXPECT_STREQ(processor.name(), "soc.device_cpu.processor");
    EXPECT_THAT(probe.times_s, ElementsAre(DoubleNear(0.5, picoseconds)));
    EXPECT_NEAR(soc.rail_energy(cpu.clock).value(), 0.5 + 2 * 0.5, 1e-9);
}

}  // namespace
}  // namespace soctwin
