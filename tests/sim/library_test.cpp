#include <cmath>

#include "include/soctwin/soctwin.hpp"
#include "tests/support/support.hpp"

namespace soctwin::test {
namespace {

api::Result run_by_library(std::vector<std::string> settings) {
    settings.emplace_back("workload.iterations=1");
    return api::Scenario{"exynos5422", settings}.simulate();
}

TEST(Library, AFinishedRunIsOk) {
    const api::Result result = run_by_library({});
    EXPECT_EQ(result.status, "ok");
    EXPECT_GT(result.energy_j, 0);
    EXPECT_FALSE(result.stopped_s);
}

TEST(Library, ARunThatStoppedHasNoTimeOrEnergy) {
    const api::Result result = run_by_library({"frequency.big=2GHz", "start=80C", "time_limit=700ms"});
    EXPECT_EQ(result.status, "time_limit");
    EXPECT_TRUE(std::isnan(result.time_s));
    EXPECT_TRUE(std::isnan(result.energy_j));
    EXPECT_NEAR(result.stopped_s.value_or(0), 0.7, 1e-9);
}

TEST(Library, ADeviceWithNoPowerHasNoEnergy) {
    const api::Result result = run_by_library({"platform.devices.big.power=~"});
    EXPECT_GT(result.time_s, 0);
    EXPECT_TRUE(std::isnan(result.energy_j));
    EXPECT_TRUE(std::isnan(result.devices.at("big").energy_j));
    EXPECT_GT(result.devices.at("gpu").energy_j, 0);
}

/// 1,000 work-groups take 0.5 s on the CPU at 1 GHz, and 1 s on the GPU.
api::Simulation synthetic_run(const std::vector<std::string>& settings = {}) {
    return api::Simulation{api::Scenario{source_dir() / "tests/fixtures/synthetic-scenario.yaml", settings}};
}

TEST(Library, ARunShowsItsSensorsRailsClocksAndLoads) {
    api::Simulation run = synthetic_run();
    const api::State state = run.advance(0.25);
    EXPECT_FALSE(state.done);
    EXPECT_DOUBLE_EQ(state.time_s, 0.25);
    EXPECT_NEAR(state.sensors.at("die"), 20 + 25 * (1 - std::exp(-0.249 / 10)), 1e-9);
    EXPECT_NEAR(state.power_w.at("cpu"), 2.5, 1e-9);
    EXPECT_NEAR(state.energy_j.at("cpu"), 0.625, 1e-9);
    EXPECT_EQ(state.frequency_mhz.at("cpu"), 1000);
    EXPECT_EQ(state.load.at("cpu"), 1);
    EXPECT_EQ(state.load.at("gpu"), 0);
    EXPECT_EQ(run.advance(HUGE_VAL).status, "ok");
    EXPECT_NEAR(run.advance(1).time_s, 0.5, 1e-9);
}

TEST(Library, ANewClockAppliesAtOnceAndANewSplitFromTheNextLaunch) {
    api::Simulation run = synthetic_run({"workload.iterations=2"});
    run.advance(0.25);
    run.set_frequency("cpu", "500MHz");
    run.set_split({{"cpu", 0.5}});
    const api::Result result = run.finish();
    EXPECT_NEAR(result.time_s, 0.25 + 0.5 + 0.5, 1e-9);
    EXPECT_EQ(result.devices.at("gpu").work_groups, 500U);
}

TEST(Library, ASplitMayBeSteeredAtEveryStepOfALaunch) {
    api::Simulation run = synthetic_run({"workload.iterations=20"});
    for (int step = 0; !run.advance(0.01).done; ++step) run.set_split({{"cpu", 0.3 + 0.0005 * step}});
    const api::Result result = run.finish();
    EXPECT_EQ(result.devices.at("cpu").work_groups + result.devices.at("gpu").work_groups, 20'000U);
}

TEST(Library, TheFanAndTheAirCanBeSteered) {
    api::Simulation run =
        synthetic_run({"workload.iterations=400", "platform.thermal.links.air.resistance=[10 K/W, 2 K/W]"});
    run.advance(1);
    run.set_fan_level(1);
    run.set_ambient_c(30);
    EXPECT_NEAR(run.advance(100).sensors.at("die"), 30 + 2.5 * 2, 1e-6);
}

TEST(Library, SteeringARunThatIsDoneChangesNothing) {
    api::Simulation run = synthetic_run();
    run.set_split({{"cpu", 0.5}});
    run.finish();
    run.set_frequency("cpu", "500MHz");
    run.set_split({{"cpu", 1}});
    EXPECT_EQ(run.state().frequency_mhz.at("cpu"), 1000);
    EXPECT_EQ(run.finish().split.at("cpu"), 0.5);
}

TEST(Library, AMakerThatReturnsNullIsRefused) {
    api::Scenario scenario{"exynos5422"};
    EXPECT_THROW(scenario.set_governor("big", [](const auto& /*frequencies_mhz*/) { return nullptr; }), api::Error);
    EXPECT_THROW(scenario.set_splitter([](const auto& /*devices*/) { return nullptr; }), api::Error);
}

TEST(Library, BadSteeringIsRefusedAndTheRunGoesOn) {
    api::Simulation run = synthetic_run();
    const auto refused = [](const char* text) { return testing::ThrowsMessage<api::Error>(testing::HasSubstr(text)); };
    EXPECT_THAT([&] { run.advance(-1); }, refused("give 0 or more"));
    EXPECT_THAT([&] { run.set_frequency("cpuu", "1GHz"); }, refused("did you mean 'cpu'"));
    EXPECT_THAT([&] { run.set_frequency("cpu", "700MHz"); }, refused("no operating point at 700MHz"));
    EXPECT_THAT([&] { run.set_split({{"cpu", 2}}); }, refused("set_split"));
    EXPECT_THAT([&] { run.set_fan_level(1); }, refused("has no fan"));
    EXPECT_THAT([&] { run.set_ambient_c(NAN); }, refused("set_ambient_c"));
    EXPECT_NEAR(run.finish().time_s, 0.5, 1e-9);
}

}  // namespace
}  // namespace soctwin::test
