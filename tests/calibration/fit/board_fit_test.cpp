#include "calibration/fit/board_fit.hpp"

#include <cmath>
#include <random>

#include "calibration/compare/compare.hpp"
#include "common/apply_override.hpp"
#include "common/scenario_document.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "sim/engine/replay.hpp"
#include "tests/support/support.hpp"

namespace soctwin::test {
namespace {

constexpr const char* synthetic_board = R"(
devices:
  cpu:
    kind: cpu
    cores: 2
    operating_points: [[500 MHz, 0.8 V], [1000 MHz, 1 V], [1500 MHz, 1.2 V]]
    core: {instructions_per_cycle: 1, scalar_flops_per_cycle: 1}
    memory: {l1: {size: 4 KiB}, l2: {size: 64 KiB}}
    power: {capacitance: 1 nF, idle_capacitance: 100 pF, leakage: {power: 150 mW, doubling: 25 K}}
    heats: [cpu0, cpu1]
  dram: {kind: memory, operating_points: [[800 MHz, 1 V]], bandwidth: 5 GB/s, latency: 100 ns}
thermal:
  nodes: {cpu0: {capacitance: 0.2 J/K}, cpu1: {capacitance: 0.3 J/K}, board: {capacitance: 10 J/K}}
  links:
    down0: {between: [cpu0, board], resistance: 8 K/W}
    down1: {between: [cpu1, board], resistance: 6 K/W}
    air: {between: [board, ambient], resistance: [7 K/W, 3 K/W]}
  sensing: {period: 10 ms, step: 1 K}
  sensors: {cpu0: {node: cpu0}, cpu1: {node: cpu1}}
environment: {ambient: 27 C}
)";

yaml::Node synthetic_board_with(const std::vector<std::string>& settings) {
    yaml::Node board = yaml::parse(synthetic_board, "synthetic");
    for (const std::string& setting : settings) apply_override(board, parse_override(setting));
    return board;
}

/// The twin's own trace under random steps of load and clock, in whole degrees and with 2 % of noise in its power.
BoardLog synthetic_log(const yaml::Node& board, bool runs_the_fan, bool at_full_load = false) {
    const Platform platform = read_platform(yaml::Value{board});
    std::mt19937 random{7};
    RecordedLoad load{{}, {{}, {}}, {{{}, {}}, {}}, {}, {}};
    std::array<double, 2> busy{};
    std::size_t point = 2;
    std::vector<double> time_s;
    for (int step = 0; step < 6000; ++step) {
        if (step % 100 == 50) {
            for (double& core : busy) core = at_full_load || random() % 3 > 0 ? 1 : 0;
            if (!at_full_load) point = random() % 3;
        }
        time_s.push_back(0.1 * step);
        load.time.emplace_back(time_s.back());
        load.requested_points[ClockId{0}].push_back(point);
        load.requested_points[ClockId{1}].push_back(0);
        for (std::size_t core = 0; core < 2; ++core) load.activity[DeviceId{0}][core].push_back(busy.at(core));
        load.fan_levels.push_back(runs_the_fan && step > 3000 ? 1 : 0);
    }
    BoardLog log{"synthetic", {}};
    TraceCollector collector{log.trace};
    replay(platform, default_conditions(platform), load, collector);
    std::vector<Channel> channels;
    std::normal_distribution<double> noise{1, 0.02};
    for (Channel& channel : log.trace.channels) {
        if (channel.kind == ChannelKind::utilization || channel.name == "dram") continue;
        for (double& value : channel.value) value *= channel.kind == ChannelKind::power ? noise(random) : 1;
        channels.push_back(channel);
    }
    channels.push_back({ChannelKind::utilization, "cpu0", time_s, load.activity[DeviceId{0}][0]});
    channels.push_back({ChannelKind::utilization, "cpu1", time_s, load.activity[DeviceId{0}][1]});
    channels.push_back({ChannelKind::utilization, "fan", time_s, {load.fan_levels.begin(), load.fan_levels.end()}});
    log.trace.channels = channels;
    log.trace.header.attributes["experiment"] = "heat";
    return log;
}

FittedValue value_in(const BoardFit& fit, const std::string& key) {
    for (const FittedValue& value : fit.values) {
        if (value.key == key) return value;
    }
    ADD_FAILURE() << "nothing is said about " << key;
    return {};
}

TEST(BoardFit, RecoversKnownParametersFromANoisyQuantisedSyntheticTrace) {
    const BoardFit fit =
        fit_board({synthetic_log(synthetic_board_with({}), true)},
                  synthetic_board_with(
                      {"devices.cpu.power={capacitance: 500 pF, idle_capacitance: 200 pF, leakage: {power: 80 mW}}",
                       "thermal.nodes.cpu0.capacitance=0.5J/K", "thermal.nodes.cpu1.capacitance=0.15J/K",
                       "thermal.nodes.board.capacitance=20J/K", "thermal.links.down0.resistance=4K/W",
                       "thermal.links.down1.resistance=12K/W", "thermal.links.air.resistance=[4K/W,3.5K/W]",
                       "environment.ambient=20C"}));
    const std::vector<std::pair<std::string, double>> truths{
        {"devices.cpu.power.capacitance", 1e-9},   {"devices.cpu.power.idle_capacitance", 1e-10},
        {"devices.cpu.power.leakage.power", 0.15}, {"devices.cpu.power.leakage.doubling", 25},
        {"thermal.nodes.cpu0.capacitance", 0.2},   {"thermal.nodes.cpu1.capacitance", 0.3},
        {"thermal.nodes.board.capacitance", 10},   {"thermal.links.down0.resistance", 8},
        {"thermal.links.down1.resistance", 6},     {"thermal.links.air.resistance.0", 7},
        {"thermal.links.air.resistance.1", 3},     {"environment.ambient", 27}};
    for (const auto& [key, truth] : truths) {
        const FittedValue value = value_in(fit, key);
        EXPECT_TRUE(value.is_determined) << key;
        EXPECT_NEAR(value.value / truth, 1, 0.06) << key;
        EXPECT_GT(value.error, 0) << key;
    }
}

TEST(BoardFit, WhatTheLogDoesNotShowKeepsItsPriorAndNamesAnExperiment) {
    const yaml::Node board = synthetic_board_with({});
    const BoardFit fit = fit_board({synthetic_log(board, false)}, board);
    const FittedValue latency = value_in(fit, "devices.dram.latency");
    EXPECT_FALSE(latency.is_determined);
    EXPECT_THAT(latency.experiment, testing::HasSubstr("latency experiment"));
    EXPECT_EQ(yaml::find_path(fit.document, "devices.dram.latency")->text, "100 ns");
    EXPECT_FALSE(value_in(fit, "devices.cpu.power.stalled_activity").is_determined);
    EXPECT_THAT(value_in(fit, "thermal.links.air.resistance.1").experiment, testing::HasSubstr("fan at level 1"));
}

TEST(BoardFit, TakesDataDependenceFromSyntheticToggleRuns) {
    const yaml::Node board = synthetic_board_with({});
    // Operands that never flip draw as 70 % of the capacitance would.
    BoardLog still = synthetic_log(synthetic_board_with({"devices.cpu.power.capacitance=700pF"}), false);
    still.trace.header.attributes = {{"experiment", "toggle"}, {"toggle_rate", "0"}};
    const BoardFit fit = fit_board({synthetic_log(board, false), still}, board, {"devices.cpu.power"});
    EXPECT_NEAR(value_in(fit, "devices.cpu.power.data_dependence").value, 0.3, 0.02);
}

TEST(BoardFit, FindsTheTripAndCapOfASyntheticThrottle) {
    // The log holds every reading that the governor saw.
    const yaml::Node throttling =
        synthetic_board_with({"thermal.sensing.period=100ms",
                              "thermal.zones.z={sensors: [cpu0, cpu1], trips: {hot: {temperature: 70 C, hysteresis: 6 "
                              "K, cap: {cpu: 500 MHz}}}}"});
    const BoardFit fit = fit_board({synthetic_log(throttling, false, true)}, synthetic_board_with({}));
    const Platform fitted = read_platform(yaml::Value{fit.document});
    ASSERT_EQ(fitted.thermal.zones.size(), 1U);
    const Trip& trip = fitted.thermal.zones[0].trips.at(0);
    EXPECT_NEAR(trip.temperature.value(), 70, 1);
    EXPECT_NEAR(trip.hysteresis.value(), 6, 1);
    EXPECT_EQ(trip.actions.at(0).most_state, 2U);
}

TEST(BoardFit, TakesLatencyAndBandwidthFromSyntheticMicrobenchmarks) {
    BoardLog chase{"chase", {}};
    chase.trace.header.attributes = {{"experiment", "latency"}, {"status", "complete"}, {"latency_s.cpu", "240e-9"}};
    BoardLog stream{"stream", {}};
    stream.trace.header.attributes = {
        {"experiment", "stream"}, {"status", "complete"}, {"bandwidth_bytes_per_s.cpu", "1e9"}};
    const BoardFit fit =
        fit_board({chase, stream},
                  synthetic_board_with({"devices.cpu.memory.stream_overlap=1000", "devices.dram.bandwidth=2GB/s"}));
    EXPECT_NEAR(value_in(fit, "devices.dram.latency").value, 240e-9, 3e-9);
    EXPECT_NEAR(value_in(fit, "devices.dram.bandwidth").value, 1e9, 3e7);
}

TEST(Compare, OnlyTheFirstTwoSecondsOfTemperatureBearOnAPrediction) {
    const yaml::Node board = synthetic_board_with({});
    const Trace log = synthetic_log(board, true).trace;
    Trace altered = log;
    for (Channel& channel : altered.channels) {
        for (std::size_t i = 0; channel.kind == ChannelKind::temperature && i < channel.value.size(); ++i) {
            channel.value[i] += channel.time_s[i] > 2.15 ? 15 : 0;
        }
    }
    for (const Drive drive : {Drive::power, Drive::load}) {
        const Comparison first = compare(log, "log", board, {drive, {}, {}, {}});
        const Comparison second = compare(altered, "altered", board, {drive, {}, {}, {}});
        EXPECT_LT(first.scores.mean_rmse().value(), 0.6);
        EXPECT_EQ(first.simulated.find(ChannelKind::temperature, "cpu0")->value,
                  second.simulated.find(ChannelKind::temperature, "cpu0")->value);
        EXPECT_NEAR(second.scores.mean_rmse().value(), 15, 0.6);
    }
}

}  // namespace
}  // namespace soctwin::test
