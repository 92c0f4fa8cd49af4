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
                     NodeTemperatures,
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
    std::vector<Watts> heat;
    std::vector<Celsius> cores;
    std::size_t cooling = 0;

    void job_finished() override { tick(); }
    void tick() override { times_s.push_back(to_seconds(now()).value()); }
    void set_activity(std::size_t busy_cores, double /*activity*/) override { counts.push_back(busy_cores); }
    void set_traffic(BytesPerSecond rate) override { traffic = rate; }
    void offer(const BusLoad& offered) override { client->set_pace(offered.cost ? pace_alone(offered) : Hertz{}); }
    Hertz pace_alone(const BusLoad& offered) const override { return 1 / offered.cost->executing(offered.clock); }
    BytesPerSecond capacity() const override { return offered_terms.capacity; }
    const BusTerms& terms() override { return offered_terms; }
    void set_pace(Hertz granted) override { pace = granted; }
    void set_heat(const std::vector<Watts>& per_core) override { heat = per_core; }
    const std::vector<Celsius>& temperatures() override { return cores = {celsius, celsius}; }
    void clock_changed(ClockState state) override { counts.push_back(state.point); }
    Celsius temperature(NodeId /*node*/) override { return celsius; }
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

TEST_F(TestBench, AMeterFollowsActivityClockAndTemperature) {
    cpu.power.leakage = {Watts{0.1}, Kelvin{10}};
    PowerMeter meter{"meter", cpu, cpu_clock, 1, Celsius{60}};
    meter.heat.bind(probe);
    kernel.elaborate();
    meter.set_activity(1, 1);
    EXPECT_NEAR(probe.heat.at(0).value(), 0.25 + 0.1 + 1, 1e-12);
    EXPECT_NEAR(probe.heat.at(1).value(), 0.25 + 0.1, 1e-12);
    run_until_s(1);
    probe.celsius = Celsius{70};
    meter.tick();
    meter.clock_changed({0, 0});
    run_until_s(3);
    EXPECT_NEAR(meter.energy().value(), 1.7 + 2 * (0.5 + 0.4 + 0.5), 1e-12);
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

TEST_F(TestBench, TheNetworkWarmsAsTheClosedFormSaysAndReportsRunaway) {
    ThermalModule network{"thermal", platform.thermal, {platform.thermal.network, Celsius{20}}};
    network.run.bind(monitor);
    HeatReceiver& input = network.add_input(cpu.heats);
    kernel.elaborate();
    input.set_heat({Watts{10}, Watts{20}});
    run_until_s(5);
    network.tick();
    EXPECT_NEAR(input.temperatures().at(1).value(), 20 + 300 * (1 - std::exp(-0.5)), 1e-9);
    EXPECT_FALSE(monitor.has_stopped());
    run_until_s(10);
    network.tick();
    EXPECT_EQ(monitor.status().outcome, Outcome::runaway);
}

TEST_F(TestBench, ASensorHoldsARoundedReadingUntilItsTickerWakesIt) {
    SensorModule sensor{"sensor", {"die", {}, Seconds{1}, {}, Kelvin{1}, Kelvin{2}}, probe.celsius};
    Ticker ticker{"ticker", Seconds{1}};
    sensor.network.bind(probe);
    ticker.listeners.bind(sensor);
    ticker.listeners.bind(probe);
    ticker.run.bind(monitor);
    run_until_s(0.5);
    probe.celsius = Celsius{70.3};
    EXPECT_EQ(sensor.reading().value(), 62);
    run_until_s(2);
    EXPECT_EQ(sensor.peak().value(), 72);
    EXPECT_NEAR(sensor.mean().value(), 67, 1e-9);
    EXPECT_THAT(probe.times_s, ElementsAre(0, 1));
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
    governor.sensors.bind(probe);
    governor.coolers.at(0).device.bind(probe);
    governor.run.bind(monitor);
    kernel.elaborate();
    std::vector<std::size_t> states;
    for (const double reading_c : {69, 70, 66, 64, 90}) {
        EXPECT_FALSE(monitor.has_stopped());
        probe.celsius = Celsius{reading_c};
        governor.tick();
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
