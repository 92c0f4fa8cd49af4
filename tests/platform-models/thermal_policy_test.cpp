#include "platform-models/governors/thermal_policy.hpp"

#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "tests/support/support.hpp"

namespace soctwin {
namespace {

/// A busy core of either cluster draws 1 W at the top, and 0.2 W less in each of the four states below.
Platform board_with_zone(const std::string& zone) {
    const yaml::Node tree = yaml::parse(R"(
devices:
  a:
    kind: cpu
    cores: 4
    operating_points: [[200 MHz, 1 V], [400 MHz, 1 V], [600 MHz, 1 V], [800 MHz, 1 V], [1 GHz, 1 V]]
    core: {instructions_per_cycle: 1, scalar_flops_per_cycle: 1}
    memory: {l1: {size: 4 KiB}, l2: {size: 64 KiB}}
    power: {capacitance: 1 nF}
  b: {like: a, cores: 2}
  dram: {kind: memory, operating_points: [[1 GHz, 1 V]], bandwidth: 1 GB/s, latency: 0}
thermal:
  nodes: {die: {capacitance: 1 J/K}}
  links: {air: {between: [die, ambient], resistance: [10 K/W, 5 K/W, 4 K/W]}}
  sensors: {die: {node: die}}
  zones:
    soc: {sensors: all, )" + zone + "}\n",
                                        "board.yaml");
    return read_platform(yaml::Value{tree});
}

/// After each reading, the states of the first trip that acts, as digits. A clock runs at its cap.
std::vector<std::string> states_after(const std::string& zone, const std::vector<double>& readings_c,
                                      const std::vector<double>& busy_cores = {}) {
    const Platform platform = board_with_zone(zone);
    const auto policy = make_thermal_policy(platform.thermal.zones[0], platform);
    std::vector<CoolingBinding> bindings;
    for (const Trip& trip : platform.thermal.zones[0].trips) {
        for (const CoolingAction& action : trip.actions) bindings.push_back({&trip, action, 0, {}});
    }
    for (std::size_t i = 0; i < busy_cores.size(); ++i) bindings[i].busy_cores = busy_cores[i];
    std::vector<std::string> states;
    for (const double reading : readings_c) {
        policy->decide(Celsius{reading}, bindings);
        std::string& digits = states.emplace_back();
        for (CoolingBinding& binding : bindings) {
            binding.present_state = binding.running_state = binding.target.value_or(0);
            digits += std::to_string(binding.present_state);
        }
    }
    return states;
}

using testing::ElementsAre;

TEST(ThermalPolicies, StepWiseOfBothKernelsByHand) {
    const std::string trip = ", trips: {hot: {temperature: 80 C, hysteresis: 3 K, states: {b: [0, 3]}}}";
    const std::vector<double> readings{79, 80, 81, 81, 82, 83, 82, 78, 79, 76, 75};
    EXPECT_THAT(states_after("policy: step_wise" + trip, readings),
                ElementsAre("0", "1", "2", "2", "3", "3", "3", "2", "2", "1", "0"));
    EXPECT_THAT(states_after("policy: step_wise_6_12" + trip, readings),
                ElementsAre("0", "1", "2", "2", "3", "3", "2", "1", "2", "0", "0"));
}

TEST(ThermalPolicies, BangBangByHand) {
    EXPECT_THAT(
        states_after("policy: bang_bang, trips: {fan: {temperature: 60 C, hysteresis: 5 K, states: {fan: [0, 2]}}}",
                     {59, 60, 90, 55.1, 55, 59}),
        ElementsAre("0", "1", "1", "1", "0", "0"));
}

std::string allocator_with(const std::string& tunables) {
    return "policy: power_allocator, sustainable_power: 3 W, " + tunables +
           "trips: {warm: {temperature: 70 C, passive: true}, hot: {temperature: 80 C, throttle: all}}";
}

TEST(ThermalPolicies, PowerAllocatorSetsItsBudgetByHand) {
    // k_po 0.3, k_pu 0.6 and k_i 0.06 W/K. Six equal cores share 6, 4.2, 3, 3 - 1.5 - 0.3, 3 - 0.3, and after
    // the integral is cleared 3 W.
    EXPECT_THAT(states_after(allocator_with(""), {69, 75, 78, 80, 85, 80, 60, 80}, {4, 2}),
                ElementsAre("00", "00", "22", "33", "44", "33", "00", "33"));
    // 3 + 0.6 x 2 and 0.06 for each kelvin summed: 4.32, 4.44 ... 4.8 W.
    EXPECT_THAT(states_after(allocator_with("integral_cutoff: 5 K, "), {78, 78, 78, 78, 78}, {4, 2}),
                ElementsAre("22", "22", "22", "22", "11"));
    // A rise of 2 K in 100 ms takes 2 W off the 3 W.
    EXPECT_THAT(states_after(allocator_with("k_d: 100, "), {78, 80}, {4, 2}), ElementsAre("00", "44"));
}

TEST(ThermalPolicies, PowerAllocatorSharesByWeightAndLoad) {
    // Of 3 W, b asks for 9/11 and can use 2 W. The other 1 W goes to the four cores of a.
    EXPECT_THAT(states_after(allocator_with("contribution: {a: 100, b: 900}, "), {80}, {4, 2}), ElementsAre("40"));
    EXPECT_THAT(states_after(allocator_with(""), {80}, {4, 0}), ElementsAre("20"));
}

TEST(ThermalPolicies, PowerAllocatorWeighsAnUnlistedClockNothing) {
    // All 3 W go to a, which can use 4 W. With no weight at all, the six cores share alike.
    EXPECT_THAT(states_after(allocator_with("contribution: {a: 1024}, "), {80}, {4, 2}), ElementsAre("24"));
    EXPECT_THAT(states_after(allocator_with("contribution: {a: 0}, "), {80}, {4, 2}), ElementsAre("33"));
}

TEST(ThermalPolicies, PowerAllocatorKeepsToAMapsLowerState) {
    const std::string zone =
        "policy: power_allocator, sustainable_power: 4 W, trips: {warm: {temperature: 70 C, passive: true}, "
        "hot: {temperature: 80 C, states: {a: [3, 4], b: [0, 4]}}}";
    // In state 3, a can use 1.6 W. The rest of its share of 4 W goes to b, which then runs free.
    EXPECT_THAT(states_after(zone, {69, 80, 71, 69}, {4, 2}), ElementsAre("00", "30", "30", "00"));
}

}  // namespace
}  // namespace soctwin
